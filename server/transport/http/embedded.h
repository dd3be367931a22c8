// The inspector's files, which client/inspector/embed.cmake turns into C.
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *path; // as it is asked for
    const char *type;
    const unsigned char *bytes;
    size_t size;
};

extern const struct embedded_file embedded_files[];
extern const size_t embedded_file_count;
