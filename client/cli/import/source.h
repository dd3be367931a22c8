// A file as UTF-8 text, whatever its compression and line ends.
#pragma once

#include "proto/errors.h"

#include <iconv.h>
#include <stdint.h>
#include <zlib.h>

#define SOURCE_PIECE_BYTES ((size_t)64 << 10)
#define SOURCE_ENCODING_ADVICE                                                                     \
    "save it as UTF-8, or name its encoding with --encoding, such as windows-1252, "               \
    "windows-1251, shift_jis or utf-16le"

// A line without its end, or a part of a long one. It lasts until the next is read.
struct piece {
    struct text text;
    size_t line;
    bool starts_line, ends_line;
};

struct source {
    gzFile file;
    uint64_t file_size;   // 0 for a pipe
    const char *encoding; // once `decoder` is open
    iconv_t decoder;
    bool at_end, after_return, mid_line;
    size_t line;
    struct rpc_error error; // why it ended early, unless that is RPC_OK
    char *composed;
    size_t raw_size, text_offset, text_size;
    char raw[SOURCE_PIECE_BYTES];
    char text[2 * SOURCE_PIECE_BYTES];
};

// `path` is NULL for standard input. A byte order mark overrides `encoding`. Close it either way.
bool source_open(struct source *source, const char *path, const char *encoding);
void source_close(struct source *source);

// False at the end, or with `error` set.
bool source_next(struct source *source, struct piece *piece);

// How many of the file's own bytes have been read.
uint64_t source_offset(const struct source *source);
