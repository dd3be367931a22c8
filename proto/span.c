#include "proto/span.h"

#include <utf8proc.h>

// The size of the character at `offset`, or a negative number if the bytes there are not one.
static long read_character(struct span span, size_t offset, utf8proc_int32_t *code)
{
    return utf8proc_iterate((const utf8proc_uint8_t *)span.data + offset,
                            (utf8proc_ssize_t)(span.size - offset), code);
}

size_t span_valid_size(struct span span)
{
    size_t offset = 0;
    while (offset < span.size) {
        utf8proc_int32_t code;
        long size =
            (unsigned char)span.data[offset] < 0x80 ? 1 : read_character(span, offset, &code);
        if (size <= 0)
            break;
        offset += (size_t)size;
    }
    return offset;
}

struct span span_cut(struct span span, size_t max_size)
{
    if (span.size > max_size)
        span.size = max_size;
    span.size = span_valid_size(span);
    return span;
}

bool span_moves_the_cursor(int32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void span_print_escaped(FILE *out, struct span span, bool keep_newlines)
{
    size_t offset = 0;
    while (offset < span.size) {
        utf8proc_int32_t code;
        long size = read_character(span, offset, &code);
        if (size <= 0) {
            fprintf(out, "\\x%02x", (unsigned char)span.data[offset++]);
            continue;
        }
        if (span_moves_the_cursor(code) && !(keep_newlines && code == '\n'))
            fprintf(out, "\\u%04x", (unsigned)code);
        else
            fwrite(span.data + offset, 1, (size_t)size, out);
        offset += (size_t)size;
    }
}
