// Starts fetching memory that will soon be read, so that the waits for it overlap.
#pragma once

#include <stddef.h>

#define CACHE_LINE_BYTES 64
#define MOST_PREFETCHED_BYTES 4096

// Any address will do, even NULL.
static inline void prefetch_line(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile(""); // GCC deletes a loop, or a function, that does nothing but prefetch
}

static inline void prefetch_bytes(const void *start, size_t size)
{
    size = size < MOST_PREFETCHED_BYTES ? size : MOST_PREFETCHED_BYTES;
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        prefetch_line((const char *)start + offset);
    if (size > 0)
        prefetch_line((const char *)start + size - 1);
}
