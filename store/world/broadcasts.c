#include "store/world/broadcasts.h"

#include "store/names/spelling.h"

static unsigned change_of_rules(const struct broadcasts *all, uint32_t place)
{
    return place > 0 && place < all->count
               ? rules_weigh_change(all->items[place - 1].rules, all->items[place].rules)
               : 0;
}

void broadcasts_add(struct broadcasts *all, struct heap *heap, struct broadcast broadcast)
{
    broadcast.bytes = text_copy(heap, broadcast.bytes);
    rules_retain(broadcast.rules);
    HEAP_RESERVE(heap, all->items, all->capacity, all->count + 1);
    assert(all->items);
    all->items[all->count++] = broadcast;
    all->bytes += broadcast.bytes.size;
    all->rule_changes += change_of_rules(all, all->count - 1);
    all->end++;
}

void broadcasts_drop_until(struct broadcasts *all, struct heap *heap, uint64_t number)
{
    if (number <= broadcasts_first(all))
        return;
    uint32_t dropped = (uint32_t)(number - broadcasts_first(all));
    for (uint32_t i = 0; i < dropped; i++) {
        all->bytes -= all->items[i].bytes.size;
        all->rule_changes -= change_of_rules(all, i + 1);
        heap_free(heap, (void *)all->items[i].bytes.data);
        rules_release(all->items[i].rules);
    }
    all->count -= dropped;
    memmove(all->items, all->items + dropped, all->count * sizeof *all->items);
    all->items = heap_resize(heap, all->items, all->count * sizeof *all->items);
    all->capacity = all->count;
}

bool broadcasts_mention(const struct broadcasts *all, struct text spelling)
{
    for (struct text name; spelling_take(&spelling, &name);) {
        for (uint32_t i = 0; i < all->count; i++) {
            if (text_contains(all->items[i].bytes, name))
                return true;
        }
    }
    return false;
}
