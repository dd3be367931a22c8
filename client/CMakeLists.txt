sources_in(cli_sources cli sim)
add_executable(hearsay ${cli_sources})
target_link_libraries(hearsay PRIVATE hearsay_client_objects)
