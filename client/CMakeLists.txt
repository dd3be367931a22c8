pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)
find_library(CSV_LIBRARY csv REQUIRED) # it has no pkg-config file

sources_in(cli_sources cli play sim)
add_executable(hearsay ${cli_sources})
target_link_libraries(hearsay PRIVATE hearsay_client_objects PkgConfig::ZLIB PkgConfig::LIBEDIT
                      ${CSV_LIBRARY})
