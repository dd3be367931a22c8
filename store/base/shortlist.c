#include "store/base/shortlist.h"

#include <stdlib.h>

void *shortlist_finish(struct shortlist *list)
{
    if (list->count > 1)
        qsort(list->items.data, list->count, list->item_size, list->compare);
    if (list->count >= list->limit) {
        list->count = list->limit;
        list->items.size = list->count * list->item_size;
        list->full = true;
    }
    return list->items.data;
}

void shortlist_offer(struct shortlist *list, const void *item)
{
    if (list->full &&
        list->compare(item, list->items.data + (list->limit - 1) * list->item_size) >= 0)
        return;
    buffer_add(&list->items, (struct text){item, list->item_size});
    if (++list->count == 2 * list->limit)
        shortlist_finish(list);
}

void shortlist_close(struct shortlist *list)
{
    buffer_close(&list->items);
}
