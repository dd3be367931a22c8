pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv>=1.39)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

sources_in(service_sources service methods)
add_library(hearsay_service STATIC ${service_sources})
target_link_libraries(hearsay_service PUBLIC hearsay_proto hearsay_store)

sources_in(daemon_sources transport daemon)
list(FILTER daemon_sources EXCLUDE REGEX "/main\\.c$")
add_library(hearsay_daemon STATIC ${daemon_sources})
target_link_libraries(hearsay_daemon PUBLIC hearsay_service PkgConfig::UV PkgConfig::MICROHTTPD
                      PkgConfig::YAML Threads::Threads)
add_executable(hearsayd daemon/main.c)
target_link_libraries(hearsayd PRIVATE hearsay_daemon)

add_subdirectory(${PROJECT_SOURCE_DIR}/client/inspector inspector)
target_link_libraries(hearsay_daemon PRIVATE hearsay_inspector)
