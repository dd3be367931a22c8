// The loop's sharing of time, on a made-up clock.
#include "server/service/pacing.h"

#include <criterion/criterion.h>

#define SECOND 1000000000
#define STEP_NS 10000

// The share of a second that endless background work gets, while `event` keeps happening.
static double background_share(void (*event)(struct traffic *, int64_t), int64_t *longest_ns)
{
    struct traffic traffic = {0};
    int64_t worked_ns = 0;
    *longest_ns = 0;
    for (int64_t now = SECOND, rested_since = now; now < 2 * (int64_t)SECOND; now += STEP_NS) {
        if (event)
            event(&traffic, now);
        int64_t slice_ns =
            pacing_slice_ns(&traffic, pacing_applies(&traffic, now), now, now - rested_since);
        *longest_ns = slice_ns > *longest_ns ? slice_ns : *longest_ns;
        worked_ns += slice_ns;
        now += slice_ns;
        rested_since = slice_ns > 0 ? now : rested_since;
    }
    return (double)worked_ns / SECOND;
}

static void serve(struct traffic *traffic, int64_t now)
{
    traffic->served_ns = now;
}

static void fall_behind(struct traffic *traffic, int64_t now)
{
    traffic->served_ns = traffic->cut_short_ns = now;
}

static void hold_up_a_write(struct traffic *traffic, int64_t now)
{
    traffic->served_ns = traffic->write_waited_ns = now;
}

Test(pacing, background_work_gives_way_to_clients_and_never_starves)
{
    int64_t longest_ns;
    cr_assert_gt(background_share(NULL, &longest_ns), 0.95);
    cr_assert_leq(longest_ns, TURN_NS);
    cr_assert_gt(background_share(hold_up_a_write, &longest_ns), 0.95);
    cr_assert_float_eq(background_share(serve, &longest_ns), 1.0 / 4, 0.01);
    cr_assert_float_eq(background_share(fall_behind, &longest_ns), 1.0 / 16, 0.01);
}

Test(pacing, a_long_rest_earns_no_long_slice)
{
    struct traffic traffic = {.served_ns = SECOND};
    cr_assert_leq(pacing_slice_ns(&traffic, true, SECOND, SECOND), TURN_NS / 3);
}

Test(pacing, only_another_clients_recent_question_shortens_a_turn)
{
    const struct session *asker = (const struct session *)&(int){0};
    struct traffic traffic = {.asked_ns = SECOND, .asker = asker};
    cr_assert(pacing_is_crowded(&traffic, NULL, SECOND + TURN_NS));
    cr_assert(!pacing_is_crowded(&traffic, asker, SECOND + TURN_NS));
    cr_assert(!pacing_is_crowded(&traffic, NULL, 2 * (int64_t)SECOND));
    cr_assert_lt(pacing_turn_ns(true), pacing_turn_ns(false));
}
