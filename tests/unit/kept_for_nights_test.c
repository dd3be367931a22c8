// What a world keeps only for the nights and broadcasts of cold minds, and that it goes again.
#include "tests/unit/fixture.h"

#define PLAYERS 128
#define STATS 32

static struct world *default_world(void)
{
    return store_find(rig.store, text_of("default"))->world;
}

static void open_with_a_sleeper(void)
{
    fixture_open();
    ok("entity", "'id': 'sleeper', 'groups': 'town', 'attrs': {'hair': 'red'}, 't': 0");
    sees("sleeper", "p0", "'attrs': {'stat0': 'low'}");
}

TestSuite(kept_for_nights, .init = open_with_a_sleeper, .fini = fixture_close);

static void settle(void)
{
    while (rig_step(&rig))
        continue;
}

static size_t values_in_the_census(void)
{
    const struct census *census = &default_world()->census;
    size_t count = 0;
    for (uint32_t i = 0; i < census->count; i++) {
        for (uint32_t j = 0; j < census->tallies[i].edition_count; j++)
            count += census->tallies[i].editions[j].values.count;
    }
    return count;
}

static void change_every_stat(int day)
{
    for (int player = 0; player < PLAYERS; player++) {
        json_t *args =
            parse("{'id': 'p%d', 'kind': 'player', 'attrs': {}, 't': %d}", player, day * DAY);
        for (int i = 0; i < STATS; i++)
            json_object_set_new(json_object_get(args, "attrs"), path_of("stat%d", i).text,
                                json_integer(day * PLAYERS + player));
        require_result(peer_call(game, "entity", args), __FILE__, __LINE__);
    }
    settle();
}

// Gives the most that the census has held, in days' worth of values.
static size_t live_with_changing_stats(int days, bool is_cold)
{
    size_t most = 0;
    for (int day = 0; day < days; day++) {
        if (is_cold)
            rig_make_all_cold(&rig);
        change_every_stat(day);
        most = values_in_the_census() > most ? values_in_the_census() : most;
    }
    return most / ((size_t)2 * PLAYERS * STATS); // among players, and among all
}

Test(kept_for_nights, old_editions_of_the_census_go_and_nobody_can_tell_when)
{
    cr_assert_eq(live_with_changing_stats(16, false), 2);
    ok("erase", "'id': 'p1'");
    const char *digest = digest_of(game, "default");
    fixture_close(), open_with_a_sleeper();
    size_t most = live_with_changing_stats(16, true);
    cr_assert(most > 4 && most < 12, "%zu", most);
    ok("erase", "'id': 'p1'");
    expect_text(digest_of(game, "default"), digest);
}

static void tune_and_announce(int times)
{
    rig_make_all_cold(&rig);
    for (int i = 1; i <= times; i++) {
        rules_are("'beliefs.fallibility': 0.%03d", i);
        ok("announce", "'npc': 'crier', 'group': 'town', 'subject': 'kes', 'attrs': {'price': 1}");
        ok("entity", "'id': 'passer%d', 'kind': 'mob'", i);
        rig_make_all_cold(&rig);
        cr_assert_leq(rig.store->rule_bytes,
                      (RULE_CHANGES_MANY + 2) * default_world()->rules->shared.bytes);
    }
}

Test(kept_for_nights, broadcasts_keep_few_sets_of_rules)
{
    tune_and_announce(100);
    expect(facet_of("sleeper", "kes", "price"), "{'value': '1'}");
}

Test(kept_for_nights, it_is_given_up_when_memory_is_full)
{
    tune_and_announce(20);
    rig_cap_memory(&rig, rig.store->world_bytes / 2);
    expect_error(attempt("do", "'actor': 'ann', 'task': 'hum'"), "overloaded", NULL, "max-memory");
    settle();
    does("'task': 'hum'");
}
