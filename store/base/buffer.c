#include "store/base/buffer.h"

#include "store/base/heap.h"

#include <stdarg.h>
#include <stdio.h>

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
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    va_start(values, format);
    vsnprintf((char *)buffer_reserve(buffer, size + 1), size + 1, format, values);
    va_end(values);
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
