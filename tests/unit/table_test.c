// The arrays that are as large as a world.
#include "store/base/table.h"

#include <criterion/criterion.h>

Test(table, it_keeps_its_items_as_it_grows_and_goes_a_little_at_a_time)
{
    static const uint32_t counts[] = {1, 10000, 20000, 1000000};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        struct heap heap = {0};
        uint64_t *items = NULL;
        uint32_t capacity = 0;
        for (uint32_t at = 0; at < counts[i]; at++) {
            TABLE_REACH(&heap, items, capacity, at);
            items[at] = at;
        }
        uint32_t sound = 0;
        while (sound < counts[i] && items[sound] == sound)
            sound++;
        cr_assert_eq(sound, counts[i]);
        cr_assert_geq(heap.bytes, counts[i] * sizeof *items);
        while (items) {
            size_t before = heap.bytes;
            TABLE_SHED(&heap, items, capacity);
            cr_assert_lt(before - heap.bytes, 2 << 20);
        }
        cr_assert_eq(heap.bytes, 0);
    }
}
