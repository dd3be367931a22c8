# What only Windows has: the DLL's list of exports, and a static library.
target_sources(hearsay_client PRIVATE hearsay.def)
set_target_properties(hearsay_client PROPERTIES PREFIX "")

# Its file has another name, because MSVC calls the DLL's import library hearsay.lib.
add_library(hearsay_static STATIC $<TARGET_OBJECTS:hearsay_client_objects>
            $<TARGET_OBJECTS:hearsay_proto> $<TARGET_OBJECTS:hearsay_common>)
add_library(hearsay::static ALIAS hearsay_static)
set_target_properties(hearsay_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
target_include_directories(hearsay_static INTERFACE ${public_headers})

# Of msgpack-c it uses only the headers. Once installed, it looks for the others beside itself.
foreach(needed JANSSON UTF8PROC)
    target_link_libraries(hearsay_static INTERFACE $<BUILD_INTERFACE:PkgConfig::${needed}>
                          $<INSTALL_INTERFACE:${${needed}_LIBRARIES}>)
endforeach()
target_link_libraries(hearsay_static INTERFACE ${system_libraries})
target_link_directories(hearsay_static INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)

install(TARGETS hearsay_static EXPORT hearsay ARCHIVE COMPONENT development)
