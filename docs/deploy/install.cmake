# What `cmake --install` adds to libhearsay: the programs, their manuals and the service.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(completion ${PROJECT_SOURCE_DIR}/client/cli/completion)

install(TARGETS hearsayd hearsay)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC REGEX "/docs/(man|tools|deploy/(debian|secrets|[a-z]+\\.cmake))$" EXCLUDE
        PATTERN __pycache__ EXCLUDE)

# systemd looks in lib/, whatever the platform calls its folder of libraries.
install(FILES docs/deploy/systemd/hearsay.service DESTINATION lib/systemd/system)
install(FILES docs/deploy/systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME hearsay.conf)

install(PROGRAMS ${completion}/candidates DESTINATION ${CMAKE_INSTALL_DATADIR}/hearsay)
foreach(program hearsay hearsayd)
    install(FILES ${completion}/hearsay.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
# Debian's zsh has another name for the folder under /usr. The prefix is known only at install.
install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
        set(zsh_folder vendor-completions)
    endif()]])
install(FILES ${completion}/_hearsay DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")

# The pages come from running the programs. That waits for the install, so building the two
# programs is all that an install needs.
if(NOT CMAKE_CROSSCOMPILING)
    set(pages ${PROJECT_BINARY_DIR}/man)
    file(MAKE_DIRECTORY ${pages})
    install(CODE "
        execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/docs/man/generate.sh\"
                        \"$<TARGET_FILE_DIR:hearsay>\" \"${pages}\" RESULT_VARIABLE failure)
        if(failure)
            message(FATAL_ERROR \"Cannot generate the man pages: \${failure}\")
        endif()")
    install(FILES ${pages}/hearsay.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${pages}/hearsay-methods.7.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
    install(FILES ${pages}/hearsayd.8.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
endif()

if(NOT inside_another_project)
    include(${CMAKE_CURRENT_LIST_DIR}/debian/packages.cmake)
endif()
