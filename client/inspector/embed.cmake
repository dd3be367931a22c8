# Writes OUTPUT, a C file in which each of FILES is served at the same place in PATHS.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

set(arrays "")
set(rows "")
foreach(path file IN ZIP_LISTS PATHS FILES)
    get_filename_component(extension ${file} LAST_EXT)
    set(type "text/plain; charset=utf-8")
    if(DEFINED type${extension})
        set(type "${type${extension}}")
    endif()
    string(MAKE_C_IDENTIFIER "file${path}" name)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${hex}")
    string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}};\n")
    string(APPEND rows "    {\"${path}\", \"${type}\", ${name}, sizeof ${name}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/transport/http/embedded.h\"
${arrays}
const struct embedded_file embedded_files[] = {
${rows}};
const size_t embedded_file_count = sizeof embedded_files / sizeof *embedded_files;
")
