#include "store/base/shortlist.h"

#include "store/base/number.h"

#include <stdlib.h>

// A long list is sorted a batch at a time, so that no one offer takes long. The batches of a very
// long one are a share of it, or merging them would take the square of its length.
#define LEAST_BATCH 256
#define MOST_BATCHES 32

static uint8_t *item_at(const struct shortlist *list, size_t place)
{
    return list->items.data + place * list->item_size;
}

// Where the item belongs among the first `high`.
static size_t place_of(const struct shortlist *list, const void *item, size_t high)
{
    uint32_t place;
    BISECT(place, (uint32_t)high, list->compare(item, item_at(list, place)) >= 0);
    return place;
}

// From the back, with a copy of the batch in the room after it.
static void merge_batch(struct shortlist *list, size_t batch)
{
    size_t size = list->item_size;
    uint8_t *copy = buffer_reserve(&list->items, batch * size);
    memcpy(copy, item_at(list, list->sorted), batch * size);
    for (size_t end = list->sorted; batch > 0; batch--) {
        const uint8_t *item = copy + (batch - 1) * size;
        size_t place = place_of(list, item, end);
        memmove(item_at(list, place + batch), item_at(list, place), (end - place) * size);
        memcpy(item_at(list, place + batch - 1), item, size);
        end = place;
    }
}

void *shortlist_finish(struct shortlist *list)
{
    size_t batch = list->count - list->sorted;
    if (batch > 1)
        qsort(item_at(list, list->sorted), batch, list->item_size, list->compare);
    if (batch > 0 && list->sorted > 0)
        merge_batch(list, batch);
    list->sorted = list->count = list->count < list->limit ? list->count : list->limit;
    list->items.size = list->count * list->item_size;
    return list->items.data;
}

bool shortlist_would_take(const struct shortlist *list, const void *item)
{
    return list->sorted < list->limit || list->compare(item, item_at(list, list->limit - 1)) < 0;
}

void shortlist_offer(struct shortlist *list, const void *item)
{
    if (!shortlist_would_take(list, item))
        return;
    buffer_add(&list->items, (struct text){item, list->item_size});
    size_t batch = ++list->count - list->sorted;
    if (batch == list->limit || batch == LEAST_BATCH + list->sorted / MOST_BATCHES)
        shortlist_finish(list);
}

void shortlist_close(struct shortlist *list)
{
    buffer_close(&list->items);
}

int ranked_weakest_first(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    return a->strength != b->strength ? ORDER(a->strength, b->strength) : ORDER(a->place, b->place);
}
