#include "store/world/eras.h"

#include "store/base/number.h"

void eras_close(struct eras *eras, struct heap *heap)
{
    for (uint32_t i = 0; i < eras->count; i++)
        rules_release(eras->items[i].rules);
    heap_free(heap, eras->items);
}

void eras_add(struct eras *eras, struct heap *heap, struct era era)
{
    HEAP_RESERVE(heap, eras->items, eras->capacity, eras->count + 1);
    assert(eras->items);
    rules_retain(era.rules);
    eras->items[eras->count++] = era;
}

void eras_extend(struct eras *eras, struct heap *heap, struct rules *rules, int64_t from_day,
                 int64_t to_day)
{
    int64_t last_single = min_i64(to_day, from_day + ERAS_NIGHTS_BEFORE_A_LEAP);
    struct era *latest = eras->count > 0 ? &eras->items[eras->count - 1] : NULL;
    if (latest && latest->rules == rules && !latest->is_leap)
        latest->last_day = last_single;
    else
        eras_add(eras, heap, (struct era){last_single, rules});
    if (last_single < to_day)
        eras_add(eras, heap, (struct era){to_day, rules, true});
}

void eras_drop_until(struct eras *eras, int64_t day)
{
    eras->first_day = max_i64(eras->first_day, day);
    while (eras->count > 0 && eras->items[0].last_day <= day) {
        rules_release(eras->items[0].rules);
        array_close_gap(eras->items, &eras->count, 0, sizeof *eras->items);
    }
}

bool eras_are_many(const struct eras *eras)
{
    unsigned changes = 0;
    for (uint32_t i = 1; i < eras->count; i++)
        changes += rules_weigh_change(eras->items[i - 1].rules, eras->items[i].rules);
    return eras->count >= ERAS_MANY || changes >= RULE_CHANGES_MANY;
}

const struct era *eras_after(const struct eras *eras, int64_t day)
{
    uint32_t place = 0;
    while (place < eras->count && eras->items[place].last_day <= day)
        place++;
    assert(place < eras->count);
    return &eras->items[place];
}
