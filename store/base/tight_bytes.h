// A short run of bytes that keeps next to no spare room, for what a world has very many of.
#pragma once

#include "store/base/heap.h"

// Zero it to start. It has no padding, which leaves its holder four bytes more.
struct __attribute__((packed, aligned(4))) tight_bytes {
    uint8_t *data;
    uint32_t size;
};

// Puts `size` bytes, which lie elsewhere, in place of the `old_size` at `offset`.
void tight_bytes_splice(struct tight_bytes *bytes, struct heap *heap, size_t offset,
                        size_t old_size, const uint8_t *source, size_t size);

static inline void tight_bytes_append(struct tight_bytes *bytes, struct heap *heap,
                                      const uint8_t *source, size_t size)
{
    tight_bytes_splice(bytes, heap, bytes->size, 0, source, size);
}

static inline void tight_bytes_truncate(struct tight_bytes *bytes, struct heap *heap, size_t size)
{
    tight_bytes_splice(bytes, heap, size, bytes->size - size, NULL, 0);
}
