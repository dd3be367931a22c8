set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
add_link_options(${link_plainly})

sources_in(support_sources support)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC hearsay_service)
target_compile_definitions(test_support PUBLIC BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                           SOURCE_DIR="${PROJECT_SOURCE_DIR}")

sources_in(bench_sources bench ../client/sim/load)
list(FILTER bench_sources EXCLUDE REGEX "/load\\.c$")
add_executable(hearsay-bench ${bench_sources})
target_link_libraries(hearsay-bench PRIVATE test_support)
if(HEARSAY_SANITIZE)
    set_target_properties(hearsay-bench PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_definitions(hearsay-bench PRIVATE RELEASE_BUILD)
endif()

add_executable(fuzz-seeds fuzz/seeds.c)
target_link_libraries(fuzz-seeds PRIVATE test_support)

pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
sources_in(unit_sources unit expect)
add_executable(unit-tests ${unit_sources} ../server/daemon/memory_limit.c)
target_link_libraries(unit-tests PRIVATE test_support PkgConfig::CRITERION)

add_executable(hearsayd-faulty ../server/daemon/main.c server/faulty_daemon.c)
target_link_libraries(hearsayd-faulty PRIVATE hearsay_daemon test_support)

sources_in(server_sources server expect)
list(FILTER server_sources EXCLUDE REGEX faulty_daemon)
add_executable(server-tests ${server_sources})
target_link_libraries(server-tests PRIVATE test_support hearsay_client PkgConfig::CRITERION
                      Threads::Threads)
if(HEARSAY_SANITIZE)
    target_compile_definitions(server-tests PRIVATE SANITIZED)
    target_compile_definitions(unit-tests PRIVATE SANITIZED)
endif()
