// The list behind every page of results and every cap.
#include "store/base/dice.h"
#include "store/base/number.h"
#include "store/base/shortlist.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define OFFERS 30000

static size_t comparisons;

static int ascending(const void *a, const void *b)
{
    comparisons++;
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

// Returns the most comparisons that one offer, or the finish, has taken.
static size_t expect_the_least(uint32_t *numbers, size_t count, size_t limit)
{
    struct shortlist list = SHORTLIST(uint32_t, limit, ascending);
    size_t most = 0;
    for (size_t i = 0; i <= count; i++) {
        comparisons = 0;
        if (i < count)
            shortlist_offer(&list, &numbers[i]);
        else
            shortlist_finish(&list);
        most = comparisons > most ? comparisons : most;
    }
    qsort(numbers, count, sizeof *numbers, ascending);
    cr_assert_eq(list.count, count < limit ? count : limit);
    cr_assert_arr_eq(shortlist_items(&list), numbers, list.count * sizeof *numbers);
    shortlist_close(&list);
    return most;
}

Test(shortlist, it_keeps_the_least_in_order_and_never_sorts_them_all_at_once)
{
    static const size_t limits[] = {1, 2, 51, 256, 257, 10000, OFFERS, OFFERS + 1};
    static uint32_t numbers[OFFERS];
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        for (uint32_t at = 0; at < OFFERS; at++)
            numbers[at] = (uint32_t)(dice_with(i, at) % OFFERS);
        cr_assert_lt(expect_the_least(numbers, OFFERS, limits[i]), OFFERS);
        cr_assert_lt(expect_the_least(numbers, OFFERS, limits[i]), OFFERS, "rising");
        for (uint32_t at = 0; at < OFFERS; at++)
            numbers[at] = OFFERS - at;
        cr_assert_lt(expect_the_least(numbers, OFFERS, limits[i]), OFFERS, "falling");
    }
}
