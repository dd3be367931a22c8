// A growing run of bytes. Zero it to start.
#pragma once

#include "common/text.h"
#include "store/base/heap.h"

#include <stdint.h>

struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

void buffer_close(struct buffer *buffer); // frees the bytes; the buffer can be used again
void buffer_grow(struct buffer *buffer, size_t extra);

// Where the next `extra` bytes go. The caller adds what it wrote to `size`.
static inline uint8_t *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->size < (extra ? extra : 1))
        buffer_grow(buffer, extra);
    return buffer->data + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, struct text bytes)
{
    if (bytes.size == 0)
        return;
    memcpy(buffer_reserve(buffer, bytes.size), bytes.data, bytes.size);
    buffer->size += bytes.size;
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return (struct text){buffer->data ? (const char *)buffer->data : "", buffer->size};
}

// A buffer can hold an array of structs.
#define BUFFER_PUSH(buffer, item)                                                                  \
    buffer_add(buffer, (struct text){(const char *)&(item), sizeof(item)})
#define BUFFER_ITEMS(buffer, type) ((type *)(void *)(buffer)->data)
#define BUFFER_COUNT(buffer, type) ((buffer)->size / sizeof(type))

// A buffer can also keep blocks of memory, to free them together. The block is zeroed.
void *buffer_new_block(struct buffer *blocks, size_t size);

// A copy in such a block, with a NUL after it.
static inline struct text buffer_keep(struct buffer *blocks, struct text text)
{
    char *copy = buffer_new_block(blocks, text.size + 1);
    return (struct text){text.size > 0 ? memcpy(copy, text.data, text.size) : copy, text.size};
}

// A copy of some bytes, for heap_free.
static inline struct text text_copy(struct heap *heap, struct text text)
{
    return (struct text){memcpy(heap_zeroed(heap, text.size), text.data, text.size), text.size};
}

void buffer_free_blocks(struct buffer *blocks);

__attribute__((format(printf, 2, 3))) void buffer_print(struct buffer *buffer, const char *format,
                                                        ...);

// Replaces `out` with the text in lower case, in any script.
struct text text_fold(struct text text, struct buffer *out);

bool text_contains(struct text text, struct text part);
