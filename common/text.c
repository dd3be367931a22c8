#include "common/text.h"

#include <ctype.h>
#include <utf8proc.h>

int text_compare(struct text a, struct text b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared == 0 ? 0 : memcmp(a.data, b.data, shared);
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

bool text_take_prefix(struct text *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->data, prefix, size) != 0)
        return false;
    *text = (struct text){text->data + size, text->size - size};
    return true;
}

bool text_take_digits(struct text *text, int64_t *number)
{
    size_t size = 0;
    for (*number = 0; size < text->size && size < 18 && isdigit((unsigned char)text->data[size]);
         size++)
        *number = *number * 10 + (text->data[size] - '0');
    if (size > 0)
        *text = (struct text){text->data + size, text->size - size};
    return size > 0;
}

// The size of the character at `offset`, or a negative number if the bytes there are not one.
static ptrdiff_t read_character(struct text text, size_t offset, utf8proc_int32_t *code)
{
    return utf8proc_iterate((const utf8proc_uint8_t *)text.data + offset,
                            (utf8proc_ssize_t)(text.size - offset), code);
}

size_t text_valid_size(struct text text)
{
    size_t offset = 0;
    for (uint64_t word; text.size - offset >= sizeof word; offset += sizeof word) {
        memcpy(&word, text.data + offset, sizeof word);
        if (word & 0x8080808080808080) // not all ASCII
            break;
    }
    while (offset < text.size) {
        utf8proc_int32_t code;
        ptrdiff_t size =
            (unsigned char)text.data[offset] < 0x80 ? 1 : read_character(text, offset, &code);
        if (size <= 0)
            break;
        offset += (size_t)size;
    }
    return offset;
}

struct text text_cut(struct text text, size_t max_size)
{
    if (text.size > max_size)
        text.size = max_size;
    text.size = text_valid_size(text);
    return text;
}

bool text_moves_the_cursor(int32_t code)
{
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_print_escaped(FILE *out, struct text text, bool keep_newlines)
{
    size_t offset = 0;
    while (offset < text.size) {
        utf8proc_int32_t code;
        ptrdiff_t size = read_character(text, offset, &code);
        if (size <= 0) {
            fprintf(out, "\\x%02x", (unsigned char)text.data[offset++]);
            continue;
        }
        if (text_moves_the_cursor(code) && !(keep_newlines && code == '\n'))
            fprintf(out, "\\u%04x", (unsigned)code);
        else
            fwrite(text.data + offset, 1, (size_t)size, out);
        offset += (size_t)size;
    }
}
