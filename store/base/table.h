// An array that is as large as its world. A large one has pages of its own, so that it grows
// without being copied and can be given back a little at a time.
#pragma once

#include "store/base/heap.h"

#include <stdbool.h>

// Start from NULL and a capacity of 0.
__attribute__((returns_nonnull)) void *table_grow(struct heap *heap, void *items,
                                                  uint32_t *capacity, size_t item_size);

// Gives back part of a table that is of no more use. NULL once it has all gone.
void *table_shed(struct heap *heap, void *items, uint32_t *capacity, size_t item_size);

// Makes sure that there is an item at `index`, which is at most one past the last.
#define TABLE_REACH(heap, items, capacity, index)                                                  \
    do {                                                                                           \
        if ((index) >= (capacity))                                                                 \
            (items) = table_grow(heap, items, &(capacity), sizeof *(items));                       \
    } while (0)

#define TABLE_SHED(heap, items, capacity)                                                          \
    ((items) = table_shed(heap, items, &(capacity), sizeof *(items)))
