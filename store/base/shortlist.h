// Keeps the first few of many items, in an order, without holding them all.
#pragma once

#include "store/base/buffer.h"

struct shortlist {
    size_t item_size;
    size_t limit; // at least 1
    int (*compare)(const void *, const void *);

    struct buffer items;
    size_t count;
    size_t sorted; // of the first items; the rest are as they came
};

#define SHORTLIST(type, most, order)                                                               \
    ((struct shortlist){.item_size = sizeof(type), .limit = (most), .compare = (order)})

// False if the item cannot be among the first.
bool shortlist_would_take(const struct shortlist *list, const void *item);
void shortlist_offer(struct shortlist *list, const void *item);

// The winners in order: `list->count` of them, until shortlist_close.
void *shortlist_finish(struct shortlist *list);
void shortlist_close(struct shortlist *list);

// Of a list that is finished already.
static inline const void *shortlist_items(const struct shortlist *list)
{
    return list->items.data;
}

// An item that a cap may push out. Of equals, the earlier goes first.
struct ranked {
    double strength;
    uint32_t place;
};

int ranked_weakest_first(const void *first, const void *second);

// How many of `count` items must go to meet a cap. Choosing them reads them all, so over a large
// cap a hundredth more go, and the next writes can rest.
static inline size_t shortlist_excess(int64_t count, int64_t cap)
{
    return (size_t)(count - cap + (cap > 1024 ? cap / 100 : 0));
}
