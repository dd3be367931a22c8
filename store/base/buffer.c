#include "store/base/buffer.h"

#include "store/base/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

void buffer_close(struct buffer *buffer)
{
    heap_free(NULL, buffer->data);
    *buffer = (struct buffer){0};
}

void buffer_grow(struct buffer *buffer, size_t extra)
{
    buffer->capacity = 2 * (buffer->size + extra) + 64;
    buffer->data = heap_resize(NULL, buffer->data, buffer->capacity);
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    va_list values;
    size_t size = 0;
    size_t room;
    do { // once, unless it did not fit
        char *end = (char *)buffer_reserve(buffer, size + 1);
        room = buffer->capacity - buffer->size;
        va_start(values, format);
        size = (size_t)vsnprintf(end, room, format, values);
        va_end(values);
    } while (size >= room);
    buffer->size += size;
}

void *buffer_new_block(struct buffer *blocks, size_t size)
{
    void *block = heap_zeroed(NULL, size);
    BUFFER_PUSH(blocks, block);
    return block;
}

void buffer_free_blocks(struct buffer *blocks)
{
    for (void *block; blocks->size > 0; heap_free(NULL, block)) {
        blocks->size -= sizeof block;
        memcpy(&block, blocks->data + blocks->size, sizeof block);
    }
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

struct text text_fold(struct text text, struct buffer *out)
{
    out->size = 0;
    buffer_reserve(out, text.size + 1);
    for (; text.size > 0 && !(*text.data & 0x80);
         text = (struct text){text.data + 1, text.size - 1})
        out->data[out->size++] =
            (uint8_t)(*text.data >= 'A' && *text.data <= 'Z' ? *text.data - 'A' + 'a' : *text.data);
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
