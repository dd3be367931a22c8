#include "store/base/text.h"

#include "store/base/buffer.h"

#include <ctype.h>
#include <utf8proc.h>
#include <xxhash.h>

int text_compare(struct text a, struct text b)
{
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared == 0 ? 0 : memcmp(a.data, b.data, shared);
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

uint32_t text_fingerprint(struct text text)
{
    return (uint32_t)XXH3_64bits(text.data, text.size);
}

// Takes one character off the front. False at the end, or at an invalid byte.
static bool take_character(struct text *text, utf8proc_int32_t *code)
{
    if (text->size == 0)
        return false;
    *code = (unsigned char)text->data[0];
    utf8proc_ssize_t size = 1;
    if (*code >= 0x80)
        size = utf8proc_iterate((const utf8proc_uint8_t *)text->data, (utf8proc_ssize_t)text->size,
                                code);
    if (size <= 0)
        return false;
    *text = (struct text){text->data + size, text->size - (size_t)size};
    return true;
}

bool text_is_utf8(struct text text)
{
    utf8proc_int32_t code;
    while (take_character(&text, &code))
        continue;
    return text.size == 0;
}

struct text text_cut(struct text text, size_t max_size)
{
    if (text.size <= max_size)
        return text;
    while (max_size > 0 && (text.data[max_size] & 0xc0) == 0x80)
        max_size--;
    return (struct text){text.data, max_size};
}

struct text text_fold(struct text text, struct buffer *out)
{
    out->size = 0;
    buffer_reserve(out, 1);
    utf8proc_int32_t code;
    while (take_character(&text, &code)) {
        // By way of upper case, so that the two forms of Greek sigma meet.
        code = utf8proc_tolower(code < 0x80 ? code : utf8proc_toupper(code));
        out->size += (size_t)utf8proc_encode_char(code, buffer_reserve(out, 4));
    }
    return buffer_text(out);
}

bool text_contains(struct text text, struct text part)
{
    return part.size == 0 || (text.size > 0 && memmem(text.data, text.size, part.data, part.size));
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
