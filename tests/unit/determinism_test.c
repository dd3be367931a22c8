// The store is a state machine: only the writes decide its digest.
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#ifdef SANITIZED
#define SEEDS 3 // each takes several times as long
#else
#define SEEDS 12
#endif
#define WRITES 900
#define NPCS 24

static void reopen(struct rig *subject, const char *folder, uint64_t hash_seed)
{
    struct fault fault;
    cr_assert(rig_open(subject, folder, hash_seed, &fault), "%s", fault.message);
}

// These figures are of memory and of the disk, and not of what is remembered.
static const char *spell_answer(struct peer *peer, struct step query)
{
    json_t *answer = peer_call(peer, query.method, query.args);
    for (const char *const *key =
             (const char *[]){"bytes", "names", "journal_bytes", "checkpoints", "writes", NULL};
         *key && strcmp(query.method, "stats") == 0; key++)
        json_object_del(answer, *key);
    return spell(answer);
}

static void compare_answers(struct peer *peer, struct peer *calm_peer, struct dice *dice)
{
    struct step query = scenario_query(dice, NPCS);
    keep(query.args);
    expect_text(spell_answer(peer, query), spell_answer(calm_peer, query));
}

// Evictions, slices of sweeps and checkpoints, commits and crashes, at random between the writes.
static void meddle(struct rig *subject, const char *folder, struct dice *dice)
{
    if (one_in(dice, 5))
        rig_evict(subject, dice, 3);
    if (one_in(dice, 8))
        rig_commit(subject);
    if (one_in(dice, 2))
        store_end_turn(subject->store);
    if (one_in(dice, 100))
        rig_make_all_cold(subject);
    if (one_in(dice, 25))
        store_request_checkpoint(subject->store);
    if (one_in(dice, 3))
        store_work(subject->store);
    if (one_in(dice, 60)) {
        rig_commit(subject); // takes the whole journal, and any part of a checkpoint
        rig_close(subject);
        rig_cache_bytes = one_in(dice, 3) ? 0 : SIZE_MAX;
        reopen(subject, folder, dice->state);
        rig_cache_bytes = SIZE_MAX;
    }
}

Test(determinism, live_replayed_and_restored_runs_agree_whatever_is_mixed_in)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct rig calm;
        struct rig busy;
        struct path folder = scratch_folder();
        reopen(&calm, NULL, 1);
        reopen(&busy, folder.text, 2);
        struct peer *calm_peer = peer_in(&calm);
        struct peer *busy_peer = peer_in(&busy);
        struct scenario scenario = scenario_of(seed, NPCS);
        struct dice dice = {~seed};
        while (scenario.seq < WRITES) {
            struct step step = scenario_write(&scenario);
            json_t *expected = peer_call(calm_peer, step.method, keep(step.args));
            expect_text(spell(peer_call(busy_peer, step.method, step.args)), spell(expected));
            if (one_in(&dice, 4))
                compare_answers(busy_peer, calm_peer, &dice);
            meddle(&busy, folder.text, &dice);
            if (scenario.seq % 20 == 0)
                rig_validate(&calm), rig_validate(&busy);
            if (scenario.seq % 100 == 0)
                expect_text(scenario_digests(busy_peer), scenario_digests(calm_peer));
        }
        for (const char *const *how = (const char *[]){"sync", "checkpoint", NULL}; *how; how++) {
            call(busy_peer, *how, "{}");
            rig_close(&busy);
            reopen(&busy, folder.text, 3);
            expect_text(scenario_digests(busy_peer), scenario_digests(calm_peer));
            cr_assert(scenario_last_seq(busy_peer) == WRITES);
        }
        for (int i = 0; i < 100; i++) // equal digests must mean equal answers
            compare_answers(busy_peer, calm_peer, &dice);
        peer_close(calm_peer), peer_close(busy_peer);
        rig_close(&calm), rig_close(&busy);
    }
}

Test(determinism, a_question_after_any_write_is_answered_as_if_it_were_the_first)
{
    static const char *const questions[] = {"sum up your life", "what are you doing?",
                                            "what do you think of me?", "any news?"};
    for (uint64_t seed = 1; seed <= SEEDS / 3; seed++) {
        fixture_open();
        struct scenario scenario = scenario_of(seed, SCENARIO_GOSSIPS);
        int answered = 0;
        while (scenario.seq < WRITES) {
            struct step step = scenario_write(&scenario);
            peer_call(game, step.method, keep(step.args));
            struct step query = {"ask",
                                 parse("{'npc': 'npc0', 'listener': 'npc1', 'question': '%s'}",
                                       questions[(size_t)scenario.seq % COUNT_OF(questions)])};
            const char *answer = spell_answer(game, query);
            answered += strstr(answer, "thread") != NULL;
            recent_copies_close(&rig.service->recent_copies);
            expect_text(answer, spell_answer(game, query));
        }
        cr_assert_gt(answered, WRITES / 2);
        fixture_close();
    }
}

Test(determinism, skipping_many_nights_equals_living_through_each)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const char *digests[2];
        for (int by_day = 0; by_day <= 1; by_day++) {
            fixture_open();
            struct scenario scenario = scenario_of(seed, NPCS);
            scenario_stream(&scenario, game, 600);
            int64_t today = integer_at(ok("stats", ""), "day");
            for (int64_t day = by_day ? 1 : 45; day <= 45; day++)
                advance_to((today + day) * DAY + 5);
            digests[by_day] = digest_of(game, "default");
            fixture_close();
        }
        expect_text(digests[0], digests[1]);
    }
}

Test(determinism, every_detail_reaches_the_digest, .init = fixture_open, .fini = fixture_close)
{
    static const char *const details[] = {"'t': 0",
                                          "'t': 1",
                                          "'end': 1",
                                          "'place': 'x'",
                                          "'objects': 'x'",
                                          "'with': 'x'",
                                          "'target': 'x'",
                                          "'why': 'x'",
                                          "'text': 'x'",
                                          "'data': 'x'",
                                          "'key': 'x'",
                                          "'importance': 1",
                                          "'valence': 1",
                                          "'secret': true",
                                          "'pinned': true",
                                          "'witnesses': 'x'",
                                          "'witnesses': 'x', 'seen_as': 'ann2'"};
    json_t *seen = keep(json_object());
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        fixture_close(), fixture_open();
        does("'task': 'a', %s", details[i]);
        json_object_set_new(seen, digest_of(game, "default"), json_true());
    }
    cr_assert(json_object_size(seen) == COUNT_OF(details));
}

Test(determinism, a_digest_is_one_cut_while_writes_go_on, .init = fixture_open,
     .fini = fixture_close)
{
    struct scenario scenario = scenario_of(5, NPCS);
    scenario_stream(&scenario, game, 200);
    const char *before = digest_of(game, "default");
    int64_t id = peer_request(game, "digest", parse("{}"));
    scenario_stream(&scenario, game, 400);
    expect_text(string_at(peer_await(game, id), "digest"), before);
    cr_assert(strcmp(digest_of(game, "default"), before) != 0);
}
