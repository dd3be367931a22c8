# The inspector's page and its libraries, as a table of bytes for server/transport/http/inspector.c.
file(GLOB_RECURSE page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
list(FILTER page INCLUDE REGEX "^[a-z_/]+\\.(css|js|svg)$")

set(paths /)
set(files ${CMAKE_CURRENT_SOURCE_DIR}/page/index.html)
foreach(name IN LISTS page)
    list(APPEND paths /inspector/${name})
    list(APPEND files ${CMAKE_CURRENT_SOURCE_DIR}/page/${name})
endforeach()

set(HEARSAY_JS_MODULES "" CACHE PATH "A node_modules folder with D3, in place of Debian's packages")
foreach(library d3-hierarchy d3-path d3-shape)
    find_file(${library}_SCRIPT ${library}.min.js NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
              PATHS ${HEARSAY_JS_MODULES} /usr/share/nodejs /usr/lib/nodejs
              PATH_SUFFIXES ${library}/dist ${library}/build)
    if(NOT ${library}_SCRIPT)
        message(FATAL_ERROR "The inspector needs ${library}. Install node-${library}, or get it "
                            "from npm and set HEARSAY_JS_MODULES to that node_modules folder.")
    endif()
    list(APPEND paths /inspector/lib/${library}.js)
    list(APPEND files ${${library}_SCRIPT})

    # Their licence asks that it go with every copy.
    find_file(${library}_LICENCE NAMES LICENSE copyright NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
              PATHS ${HEARSAY_JS_MODULES}/${library} /usr/share/doc/node-${library})
    if(${library}_LICENCE)
        list(APPEND paths /inspector/lib/${library}.txt)
        list(APPEND files ${${library}_LICENCE})
    endif()
endforeach()

add_custom_command(OUTPUT embedded.c
                   COMMAND ${CMAKE_COMMAND} "-DPATHS=${paths}" "-DFILES=${files}" -DOUTPUT=embedded.c
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
                   DEPENDS embed.cmake ${files}
                   VERBATIM)
add_library(hearsay_inspector STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
