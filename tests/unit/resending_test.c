// Numbered writes that skip, overtake one another, and come again.
#include "tests/support/dice.h"
#include "tests/unit/fixture.h"

static struct path folder;

static void set_up(void)
{
    folder = scratch_folder();
    fixture_open_in(folder.text);
}

TestSuite(resending, .init = set_up, .fini = fixture_close);

static void crash(void)
{
    fixture_close();
    fixture_open_in(folder.text);
}

static json_t *send_numbered(const char *client, int seq)
{
    return attempt("do", "'actor': 'ann', 'task': 't%d', 'client': '%s', 'seq': %d", seq, client,
                   seq);
}

static void expect_applied(const char *client, int seq)
{
    json_t *answer = send_numbered(client, seq);
    cr_assert(at(answer, "id"), "%d gave %s", seq, spell(answer));
}

static void expect_duplicate(const char *client, int seq)
{
    expect(send_numbered(client, seq), "{'duplicate': true}");
}

Test(resending, an_overtaken_write_is_applied_once_also_after_a_restart_or_a_load)
{
    expect_applied("g", 5);
    expect_applied("g", 1);
    expect(ok("sync", "'client': 'g'"), "{'last_seq': 1, 'first_missing': 2}");
    crash();
    expect_applied("g", 3);
    ok("checkpoint", "");
    crash();
    expect_applied("g", 0);
    ok("save", "'name': 's'"), ok("load", "'name': 's'");
    expect_applied("g", 2);
    expect(ok("sync", "'client': 'g'"), "{'last_seq': 3, 'first_missing': 4}");
    expect_applied("g", 4);
    for (int seq = 0; seq <= 5; seq++)
        expect_duplicate("g", seq);
    expect(ok("sync", "'client': 'g'"), "{'last_seq': 5, 'first_missing': '<absent>'}");
    expect_text(tasks_of(memory_of("ann")), "t5 t1 t3 t0 t2 t4");
}

Test(resending, last_seq_follows_a_client_that_skips_numbers)
{
    static const int seqs[] = {0, 1000, 1010, 1011, 5000};
    for (size_t i = 0; i < COUNT_OF(seqs); i++) {
        expect_applied("g", seqs[i]);
        expect(ok("sync", "'client': 'g'"), "{'last_seq': %d}", seqs[i]);
    }
    ok("checkpoint", "");
    crash();
    for (size_t i = 0; i < COUNT_OF(seqs); i++)
        expect_duplicate("g", seqs[i]);
    expect(ok("hello", "'client': 'g'"), "{'last_seq': 5000, 'first_missing': 1}");
}

Test(resending, last_seq_stays_below_an_overtaken_write_until_that_is_on_disk)
{
    expect_applied("g", 2);
    expect(ok("sync", "'client': 'g'"), "{'first_missing': 1}");
    rig_cap_memory(&rig, 1);
    expect_error(send_numbered("g", 1), "overloaded", NULL, "--max-memory");
    expect(ok("sync", "'client': 'g'"), "{'last_seq': 0}");
    rig_cap_memory(&rig, SIZE_MAX);
    expect_applied("g", 1);
    expect(ok("hello", "'client': 'g'"), "{'last_seq': 0}");
    expect(ok("sync", "'client': 'g'"), "{'last_seq': 2}");
}

Test(resending, past_the_cap_on_gaps_the_oldest_numbers_are_refused_and_no_other_client_suffers)
{
    expect_applied("parallel", 2);
    expect_applied("parallel", 4);
    int last = 2 * (SENDERS_MAX_GAPS + 10);
    for (int seq = 2; seq <= last; seq += 2)
        notify(game, "advance", "{'t': 0, 'client': 'skipper', 'seq': %d}", seq);
    ok("sync", "");
    for (int round = 0; round < 2; round++) { // from the journal, then from a checkpoint
        crash();
        const struct world *world = store_find(rig.store, text_of("default"))->world;
        cr_assert(world->senders.gap_count <= SENDERS_MAX_GAPS);
        expect_error(send_numbered("skipper", 3), "conflict", "seq", "cannot tell");
        expect_error(send_numbered("skipper", 4), "conflict", "seq", "cannot tell");
        expect_duplicate("skipper", last - 30000);
        expect(ok("sync", "'client': 'skipper'"), "{'last_seq': %d}", last);
        expect_applied("parallel", 1 + 2 * round);
        ok("checkpoint", "");
    }
}

#define WRITES 120

// Of the writes above `safe` it sends any, in any order, and crashes lose some that it has sent.
Test(resending, whatever_the_order_and_the_crashes_each_write_is_applied_once)
{
    struct dice dice = {15};
    int safe = 0;
    expect_applied("g", 2);
    expect_applied("g", 1);
    ok("sync", "");
    while (safe < WRITES) {
        int seq = safe + 1 + roll(&dice, 12);
        if (seq <= WRITES)
            cr_assert(!at(send_numbered("g", seq), "error"));
        if (one_in(&dice, 8))
            ok(roll(&dice, 4) ? "sync" : "checkpoint", "");
        if (one_in(&dice, 25))
            crash();
        safe = (int)integer_at(ok("hello", "'client': 'g'"), "last_seq");
    }
    json_t *episodes = at(memory_of("ann"), "episodes");
    json_t *counts = keep(json_object());
    for (size_t i = 0; i < json_array_size(episodes); i++) {
        expect(json_array_get(episodes, i), "{'count': 1}");
        tally_add(counts, string_at(json_array_get(episodes, i), "task.0"));
    }
    cr_assert(json_array_size(episodes) == WRITES && json_object_size(counts) == WRITES);
}

Test(resending, a_clients_own_load_or_drop_is_answered_again_until_another_follows)
{
    const char *load = "'name': 's', 'client': 'g', 'seq': 2, 'timeline': 0";
    const char *drop = "'world': 'default', 'client': 'g', 'seq': 3, 'timeline': 1";
    does("'task': 'a', 't': 50, 'client': 'g', 'seq': 1");
    ok("save", "'name': 's'");
    ok("load", "%s", load);
    advance_to(70);
    for (int round = 0; round < 2; round++) { // from the journal, then from a checkpoint
        ok(round ? "checkpoint" : "sync", "");
        crash();
        expect(ok("hello", "'client': 'g'"), "{'timeline': 1, 'timeline_seq': 2}");
        expect(ok("hello", "'client': 'h'"), "{'timeline': 1, 'timeline_seq': '<absent>'}");
        expect(ok("stop", "'actor': 'ann', 'client': 'g', 'seq': 1, 'timeline': 0"),
               "{'duplicate': true, 'timeline': '<absent>'}");
        expect(ok("load", "%s", load), "{'duplicate': true, 'timeline': 1, 'clock': 50}");
    }
    ok("drop", "%s", drop);
    expect(ok("drop", "%s", drop), "{'duplicate': true, 'timeline': 2, 'clock': '<absent>'}");
    expect_error(attempt("load", "'name': 's', 'client': 'g', 'seq': 4, 'timeline': 1"),
                 "stale_timeline", "timeline", "is on 2");
    advance_to(1), ok("drop", "'world': 'default'");
    expect_error(attempt("drop", "%s", drop), "stale_timeline", "timeline", "is on 3");
    expect(ok("hello", "'client': 'g'"), "{'timeline': 3, 'timeline_seq': '<absent>'}");
}
