#include "store/base/heap.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define CACHED_BLOCK_BYTES 1024

// Small arrays would otherwise move on every addition.
#define MIN_GROWTH_BYTES 64
#define UNCACHED_BYTES 2048 // too large for any of the allocator's short cuts

_Noreturn void heap_give_up(void)
{
    fputs("hearsay: out of memory\n", stderr);
    abort();
}

size_t heap_cost(const void *block)
{
    return block ? malloc_usable_size((void *)block) + sizeof(size_t) : 0;
}

void *heap_zeroed(struct heap *heap, size_t size)
{
    // glibc's calloc passes over the thread's cache of small blocks, and a compiler would turn
    // malloc and memset back into it.
    bool is_small = size <= CACHED_BLOCK_BYTES;
    void *block = is_small ? malloc(size ? size : 1) : calloc(1, size);
    if (!block)
        heap_give_up();
    if (is_small)
        explicit_bzero(block, size);
    if (heap)
        heap->bytes += heap_cost(block);
    return block;
}

void heap_free(struct heap *heap, void *block)
{
    if (!block)
        return;
    if (heap)
        heap->bytes -= heap_cost(block);
    free(block);
}

void *heap_resize(struct heap *heap, void *block, size_t size)
{
    if (size == 0) {
        heap_free(heap, block);
        return NULL;
    }
    size_t old_cost = heap_cost(block);
    void *moved = realloc(block, size);
    if (!moved)
        heap_give_up();
    if (heap)
        heap->bytes += heap_cost(moved) - old_cost;
    return moved;
}

void heap_sort_freed(void)
{
    void *volatile block = malloc(UNCACHED_BYTES);
    free(block);
}

static size_t with_headroom(size_t count, size_t item_size)
{
    return count + count / 8 + MIN_GROWTH_BYTES / item_size;
}

void *heap_grow(struct heap *heap, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    size_t count = with_headroom(needed, item_size);
    if (count > UINT32_MAX || count == 0)
        heap_give_up();
    *capacity = (uint32_t)count;
    return heap_resize(heap, items, count * item_size);
}

void *heap_trim(struct heap *heap, void *items, uint32_t *capacity, size_t count, size_t item_size)
{
    // A mind that lost a little tonight will need the room again tomorrow.
    if (count > 0 && with_headroom(count, item_size) * 2 > *capacity)
        return items;
    *capacity = (uint32_t)count;
    return heap_resize(heap, items, count * item_size);
}
