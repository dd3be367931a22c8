// Keeps the first few of many items, in an order, without holding them all.
#pragma once

#include "store/base/buffer.h"

struct shortlist {
    size_t item_size;
    size_t limit; // at least 1
    int (*compare)(const void *, const void *);

    struct buffer items;
    size_t count;
    bool full; // the first `limit` items are sorted, and nothing after the last of them can win
};

#define SHORTLIST(type, most, order)                                                               \
    ((struct shortlist){.item_size = sizeof(type), .limit = (most), .compare = (order)})

void shortlist_offer(struct shortlist *list, const void *item);

// The winners in order: `list->count` of them, until shortlist_close.
void *shortlist_finish(struct shortlist *list);
void shortlist_close(struct shortlist *list);
