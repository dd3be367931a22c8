// A checkpoint comes when a start would have much to do again, however few bytes the journal has.
#include "tests/unit/fixture.h"

#define TOWNSFOLK 64
#define DEEDS_EACH 200
#define CHECKPOINT_AFTER ((size_t)256 << 10)

static struct stored_world *town(void)
{
    return store_find(rig.store, text_of("default"));
}

static void settle(void)
{
    while (rig_step(&rig))
        continue;
}

static void open_town(void)
{
    fixture_open();
    for (int i = 0; i < TOWNSFOLK; i++) {
        ok("entity", "'id': 'n%d', 'groups': 'town'", i);
        for (int deed = 0; deed < DEEDS_EACH; deed++)
            notify(game, "do", "{'actor': 'n%d', 'task': 'chore %d', 'pinned': true}", i, deed);
    }
    ok("checkpoint", "");
    rig.store->checkpoint_bytes = CHECKPOINT_AFTER;
}

TestSuite(replay_cost, .init = open_town, .fini = fixture_close);

static void expect_a_checkpoint_within(int most, void (*write)(int))
{
    uint64_t before = town()->checkpoint_count;
    int count = 0;
    while (town()->checkpoint_count == before) {
        cr_assert_lt(stored_world_journal_bytes(town()), CHECKPOINT_AFTER / 4);
        cr_assert_lt(count, most);
        write(++count);
        settle();
    }
    cr_assert_gt(count, most / 4, "%d of %d", count, most);
}

static void converse(int i)
{
    ok("converse", "'npc': 'n%d', 'other': 'n%d'", i % TOWNSFOLK, (i + 1) % TOWNSFOLK);
}

static void mingle(int i)
{
    ok("mingle", "'group': 'town', 't': %d", i);
}

static void announce(int i)
{
    ok("announce", "'npc': 'crier', 'group': 'town', 'subject': 'kes', 'attrs': {'price': %d}", i);
}

// An NPC that does nothing would leave memory, and take no more nights.
static void live_a_day(int day)
{
    advance_to_day(day);
    for (int i = 0; i < TOWNSFOLK; i++)
        ok("stop", "'actor': 'n%d'", i);
}

static void merge(int i)
{
    ok("entity", "'id': 'mask%d', 'kind': 'mask'", i);
    ok("merge", "'id': 'mask%d', 'into': 'n0'", i);
}

Test(replay_cost, conversations_count_by_the_minds_that_they_read)
{
    expect_a_checkpoint_within(4000, converse);
    expect_a_checkpoint_within(120, mingle);
}

Test(replay_cost, nights_and_broadcasts_count_for_each_mind_that_they_reach)
{
    expect_a_checkpoint_within(160, announce);
    expect_a_checkpoint_within(160, merge);
    expect_a_checkpoint_within(120, live_a_day);
}

Test(replay_cost, minglings_that_follow_without_a_gap_leave_room_for_it)
{
    uint64_t before = town()->checkpoint_count;
    for (int i = 0; i < 120; i++)
        notify(game, "mingle", "{'group': 'town'}");
    ok("hello", "");
    cr_assert_gt(town()->checkpoint_count, before);
}

// Gives the looks at the clock that pass before the journal is empty.
static int looks_until_a_checkpoint(int most)
{
    int looks = 0;
    for (settle(); looks < most && stored_world_journal_bytes(town()) > 0; looks++) {
        store_note_time(rig.store);
        settle();
    }
    return looks;
}

static void let_all_wave(int times)
{
    for (int i = 0; i < times * TOWNSFOLK; i++)
        ok("do", "'actor': 'n%d', 'task': 'wave', 'place': 'quay %d'", i % TOWNSFOLK, i);
}

Test(replay_cost, a_quiet_world_gets_one_soon_after_a_burst_and_later_after_a_trickle)
{
    let_all_wave(16);
    cr_assert_lt(looks_until_a_checkpoint(100), 4);
    let_all_wave(1);
    int looks = looks_until_a_checkpoint(100);
    cr_assert(looks > 20 && looks < 30, "%d", looks);
    does("'task': 'wave'");
    cr_assert_eq(looks_until_a_checkpoint(100), 100);
}

static void pause_for(int looks)
{
    for (int i = 0; i < looks; i++) {
        store_note_time(rig.store);
        settle();
    }
}

Test(replay_cost, a_game_that_only_pauses_between_its_writes_gets_none_until_it_stops)
{
    rig.store->checkpoint_bytes *= 2;
    for (int pause = 4; pause <= 40; pause *= 10) {
        uint64_t before = 0;
        for (int batch = 0; batch < 8; batch++) {
            before = batch == 3 ? town()->checkpoint_count : before;
            let_all_wave(16);
            pause_for(pause);
        }
        cr_assert_eq(town()->checkpoint_count, before, "%d", pause);
        cr_assert_leq(looks_until_a_checkpoint(100), pause + 1);
    }
}

Test(replay_cost, minds_count_by_their_own_size_though_they_are_few_or_have_been_retired)
{
    for (int i = 0; i < 8000; i++)
        notify(game, "entity", "{'id': 'mob%d'}", i);
    ok("checkpoint", "");
    let_all_wave(1);
    cr_assert_lt(looks_until_a_checkpoint(100), 100);
    for (int i = 0; i < TOWNSFOLK; i++)
        ok("retire", "'npc': 'n%d'", i);
    cr_assert_lt(looks_until_a_checkpoint(100), 100);
}

Test(replay_cost, the_worlds_share_the_length_that_a_journal_may_reach)
{
    size_t longest = 0;
    for (int i = 0; i < 20000; i++) {
        ok("do", "'world': 'w%d', 'actor': 'ann', 'task': 'hum', 't': %d", i % 8, i * 60);
        settle();
        size_t bytes = 0;
        for (uint32_t k = 0; k < rig.store->worlds.count; k++)
            bytes += stored_world_journal_bytes(rig.store->worlds.by_row[k].stored);
        longest = bytes > longest ? bytes : longest;
    }
    cr_assert(longest > CHECKPOINT_AFTER / 2 && longest < 2 * CHECKPOINT_AFTER, "%zu", longest);
}
