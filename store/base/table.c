#include "store/base/table.h"

#include <sys/mman.h>

#define LEAST_MAPPED_BYTES ((size_t)128 << 10)
#define LEAST_GROWTH 16
#define BYTES_SHED ((size_t)1 << 20)

// The new size must be a mapped one.
static void *remap(struct heap *heap, void *items, size_t old_size, size_t size)
{
    bool was_mapped = old_size >= LEAST_MAPPED_BYTES;
    void *moved =
        was_mapped ? mremap(items, old_size, size, MREMAP_MAYMOVE)
                   : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (moved == MAP_FAILED)
        heap_give_up();
    heap->bytes += size - (was_mapped ? old_size : 0);
    if (!was_mapped && items) {
        memcpy(moved, items, old_size);
        heap_free(heap, items);
    }
    return moved;
}

void *table_grow(struct heap *heap, void *items, uint32_t *capacity, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    if (__builtin_add_overflow(*capacity, *capacity / 8 + LEAST_GROWTH, capacity))
        heap_give_up();
    size_t size = *capacity * item_size;
    return size < LEAST_MAPPED_BYTES ? heap_resize(heap, items, size)
                                     : remap(heap, items, old_size, size);
}

void *table_shed(struct heap *heap, void *items, uint32_t *capacity, size_t item_size)
{
    size_t size = *capacity * item_size;
    if (size >= 2 * BYTES_SHED) {
        *capacity -= (uint32_t)(BYTES_SHED / item_size);
        return remap(heap, items, size, *capacity * item_size);
    }
    *capacity = 0;
    if (size < LEAST_MAPPED_BYTES) {
        heap_free(heap, items);
    } else {
        munmap(items, size);
        heap->bytes -= size;
    }
    return NULL;
}
