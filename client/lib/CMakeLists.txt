sources_in(client_sources .)
add_library(hearsay_client_objects OBJECT ${client_sources})
target_link_libraries(hearsay_client_objects PUBLIC hearsay_proto)

# Shared, so that only the hearsay_ names reach a game's linker.
add_library(hearsay_client SHARED)
target_link_libraries(hearsay_client PRIVATE hearsay_client_objects)
target_link_options(hearsay_client PRIVATE
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/client/lib/exports.map)
set_target_properties(hearsay_client PROPERTIES OUTPUT_NAME hearsay SOVERSION 0)
