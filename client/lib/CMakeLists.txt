include(CMakePackageConfigHelpers)

sources_in(client_sources .)
if(WIN32)
    list(FILTER client_sources EXCLUDE REGEX "/short_[a-z]+\\.c$") # 0.1.0 did not build there
    set(system_libraries ws2_32 bcrypt)
else()
    find_package(Threads REQUIRED)
    set(system_libraries Threads::Threads)
endif()
add_library(hearsay_client_objects OBJECT ${client_sources})
target_link_libraries(hearsay_client_objects PUBLIC hearsay_proto ${system_libraries})

# Shared, so that only the hearsay_ names reach a game's linker.
add_library(hearsay_client SHARED)
add_library(hearsay::hearsay ALIAS hearsay_client)
target_link_libraries(hearsay_client PRIVATE hearsay_client_objects)
set_target_properties(hearsay_client_objects hearsay_proto hearsay_common
                      PROPERTIES C_VISIBILITY_PRESET hidden)
set_target_properties(hearsay_client PROPERTIES OUTPUT_NAME hearsay EXPORT_NAME hearsay
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# A folder of its own keeps the private headers off a game's include path.
configure_file(hearsay.h ${PROJECT_BINARY_DIR}/include/hearsay.h COPYONLY)
set(public_headers $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(hearsay_client INTERFACE ${public_headers})

if(WIN32)
    include(windows.cmake)
endif()

# Both kinds of package file find the rest from where they lie, so an install can be moved.
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_headers ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hearsay.pc.in hearsay.pc @ONLY)
write_basic_package_version_file(hearsay-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS hearsay_client EXPORT hearsay
        LIBRARY COMPONENT library NAMELINK_COMPONENT development
        RUNTIME COMPONENT library ARCHIVE COMPONENT development)
if(HEARSAY_LIBRARY_ONLY) # or else it comes with the programs' documents
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hearsay
            COMPONENT library)
endif()
install(FILES hearsay.h TYPE INCLUDE COMPONENT development)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hearsay.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT development)
install(EXPORT hearsay NAMESPACE hearsay:: FILE hearsay-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/hearsay COMPONENT development)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hearsay-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/hearsay COMPONENT development)

if(HEARSAY_TESTS)
    add_executable(hearsay-example ../sdk/c/example.c)
    target_link_libraries(hearsay-example PRIVATE hearsay::hearsay)
    add_executable(hearsay-puppet ${PROJECT_SOURCE_DIR}/tests/sdk/puppet.c)
    target_link_libraries(hearsay-puppet PRIVATE hearsay::hearsay hearsay_proto)
endif()
