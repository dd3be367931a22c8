cmake_minimum_required(VERSION 3.18)
# The version is set here. `./run version` copies it to the files that cannot read it.
project(hearsay VERSION 0.2.0 LANGUAGES C)

string(COMPARE NOTEQUAL ${PROJECT_SOURCE_DIR} ${CMAKE_SOURCE_DIR} inside_another_project)
if(inside_another_project OR WIN32)
    set(only_the_library ON)
endif()
option(HEARSAY_LIBRARY_ONLY "Build libhearsay alone, without the daemon's dependencies"
       ${only_the_library})
option(HEARSAY_TESTS "Build the tests, the benchmark and the documentation tool" OFF)
option(HEARSAY_FUZZ "Build the libFuzzer targets; needs clang" OFF)
option(HEARSAY_WERROR "Treat warnings as errors" OFF)
set(HEARSAY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(GNUInstallDirs)

if(NOT CMAKE_BUILD_TYPE AND NOT inside_another_project)
    set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT MSVC)
    # No NDEBUG: a broken invariant must stop the daemon before it reaches the disk.
    set(CMAKE_C_FLAGS_RELEASE "-O3 -g")
    # The build type Test is quicker to compile: no link-time optimisation, and only line numbers.
    set(CMAKE_C_FLAGS_TEST "-O3 -g1")
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT inside_another_project)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE HEARSAY_VERSION="${PROJECT_VERSION}")
if(WIN32)
    # Plain declarations of utf8proc's functions link to either kind of library.
    add_compile_definitions(WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS
                            UTF8PROC_STATIC)
else()
    # Fused multiply-adds would give another processor another digest.
    add_compile_options(-ffp-contract=off -fno-semantic-interposition -fstack-protector-strong)
endif()
if(MSVC)
    add_compile_options(/utf-8)
else()
    add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                        -Wno-missing-field-initializers)
endif()
if(MINGW)
    add_compile_options(-Wno-float-conversion) # its own `isfinite` would be warned of
endif()
if(HEARSAY_WERROR)
    add_compile_options(-Werror)
endif()
if(HEARSAY_SANITIZE)
    add_compile_options(-O1 -fsanitize=${HEARSAY_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    # Clang counts adding 0 to a null pointer, which a loop over an empty list does.
    add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
    add_link_options(-fsanitize=${HEARSAY_SANITIZE})
endif()
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT HEARSAY_SANITIZE AND NOT HEARSAY_LIBRARY_ONLY)
    # An event passes through a dozen small files.
    include(CheckIPOSupported)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
    if(HEARSAY_TESTS AND CMAKE_C_COMPILER_ID STREQUAL GNU)
        # Each test program would take as long to link as the daemon does.
        list(TRANSFORM CMAKE_C_COMPILE_OPTIONS_IPO REPLACE -fno-fat-lto-objects -ffat-lto-objects)
        set(link_plainly -fno-lto)
    endif()
endif()

find_package(PkgConfig REQUIRED)
pkg_search_module(MSGPACK REQUIRED IMPORTED_TARGET msgpack-c msgpack)
# Debian 13's msgpack-c.pc names the folder "include", which CMake refuses.
list(FILTER MSGPACK_INCLUDE_DIRS INCLUDE REGEX ^/)
set_property(TARGET PkgConfig::MSGPACK
             PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${MSGPACK_INCLUDE_DIRS})
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

# Sets `variable` to every C file under the folders that follow it.
function(sources_in variable)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

add_library(hearsay_common STATIC common/text.c)
target_link_libraries(hearsay_common PUBLIC PkgConfig::UTF8PROC)

sources_in(proto_sources proto)
if(HEARSAY_LIBRARY_ONLY)
    list(FILTER proto_sources EXCLUDE REGEX "/(args|data|token_file|values)\\.c$")
endif()
add_library(hearsay_proto STATIC ${proto_sources})
target_link_libraries(hearsay_proto PUBLIC hearsay_common PkgConfig::MSGPACK PkgConfig::JANSSON
                      $<IF:$<BOOL:${WIN32}>,ws2_32,m>)

add_subdirectory(client/lib)
if(HEARSAY_LIBRARY_ONLY)
    return()
endif()

find_package(Threads REQUIRED)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.27)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
find_library(STEMMER stemmer REQUIRED) # it has no file for pkg-config

sources_in(store_sources store)
add_library(hearsay_store STATIC ${store_sources})
target_link_libraries(hearsay_store PUBLIC hearsay_common PkgConfig::SQLITE PkgConfig::XXHASH PkgConfig::JANSSON
                      PkgConfig::MSGPACK ${STEMMER} m)

add_subdirectory(server)
add_subdirectory(client)
include(docs/deploy/install.cmake)

if(CMAKE_BUILD_TYPE STREQUAL Test)
    # Parsing these is a fifth of the work. A missing #include still fails `./run lint c`.
    set(system_headers <inttypes.h> <jansson.h> <math.h> <stdio.h> <stdlib.h> <string.h>)
    target_precompile_headers(hearsay_store PRIVATE ${system_headers})
    foreach(target hearsay_service hearsay_daemon hearsay)
        target_precompile_headers(${target} PRIVATE ${system_headers} <msgpack.h>)
    endforeach()
endif()

if(HEARSAY_TESTS)
    add_subdirectory(tests)
    add_executable(protocol-doc docs/tools/protocol_doc.c)
    target_link_libraries(protocol-doc PRIVATE hearsay_proto)
    add_executable(node-methods docs/tools/node_methods.c)
    target_link_libraries(node-methods PRIVATE hearsay_proto)
    add_executable(rules-doc docs/tools/rules_doc.c)
    target_link_libraries(rules-doc PRIVATE hearsay_store)
endif()
if(HEARSAY_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
