// Allocation that keeps a total, so that a world knows its size. Running out of memory aborts:
// the memory cap refuses writes well before that, and half a write cannot be undone.
#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// How many small blocks to free between two looks at the clock.
#define FREES_A_STEP 64

struct heap {
    size_t bytes;
};

// `heap` may be NULL for short-lived memory that belongs to no world.
__attribute__((returns_nonnull)) void *heap_zeroed(struct heap *heap, size_t size);
void *heap_resize(struct heap *heap, void *block, size_t size); // size 0 frees, and gives NULL
void heap_free(struct heap *heap, void *block);

// Says that memory has run out, and aborts.
_Noreturn void heap_give_up(void);

// glibc leaves freed blocks unsorted until some later allocation, which then takes milliseconds
// over thousands of them. Work that only frees calls this now and then.
void heap_sort_freed(void);

// What a block costs, with the allocator's own header.
size_t heap_cost(const void *block);

// Makes room for `needed` items. Arrays grow by an eighth: most of a world's memory is in them.
__attribute__((returns_nonnull)) void *heap_grow(struct heap *heap, void *items, uint32_t *capacity,
                                                 size_t needed, size_t item_size);

// Gives back the room past `count` items, if there is enough of it to be worth moving for.
void *heap_trim(struct heap *heap, void *items, uint32_t *capacity, size_t count, size_t item_size);

// Opens a gap at `index` in an array that has room for it; and closes one.
static inline void array_open_gap(void *items, uint32_t *count, size_t index, size_t item_size)
{
    assert(index <= *count);
    char *at = (char *)items + index * item_size;
    memmove(at + item_size, at, ((*count)++ - index) * item_size);
}

static inline void array_close_gap(void *items, uint32_t *count, size_t index, size_t item_size)
{
    assert(index < *count);
    char *at = (char *)items + index * item_size;
    memmove(at, at + item_size, (--*count - index) * item_size);
}

#define HEAP_RESERVE(heap, items, capacity, needed)                                                \
    do {                                                                                           \
        if ((needed) > (capacity))                                                                 \
            (items) = heap_grow(heap, items, &(capacity), needed, sizeof *(items));                \
    } while (0)
