// Large minds, which another thread reads and translates. Here the test plays that thread, so it
// chooses what happens meanwhile.
#include "server/methods/dispatch.h"
#include "tests/unit/fixture.h"

#define DEEDS 180 // so that its export fits the rig's largest message
#define TEXT_BYTES 4000

static struct offload *launched[OFFLOADS_AT_ONCE];
static size_t launched_count;

static void hold(void *host, struct offload *offload)
{
    (void)host;
    launched[launched_count++] = offload;
}

static void finish_launched(void)
{
    while (launched_count > 0) {
        struct offload *offload = launched[--launched_count];
        offload->run(offload);
        offload_finish(offload);
    }
}

static void open_with_a_large_mind(void)
{
    fixture_open();
    ok("entity", "'id': 'bob', 'name': 'Robert'");
    for (int i = 0; i < DEEDS; i++)
        does("'task': 'write', 'target': 'bob', 'text': '%0*d', 't': %d", TEXT_BYTES, i, i * 60);
}

TestSuite(offloads, .init = open_with_a_large_mind, .fini = fixture_close);

// A second connection, with one request under way.
struct caller {
    struct rig rig;
    struct peer *peer;
    bool is_taken;
};

static void send_request(struct caller *caller, const char *method, const json_t *args)
{
    *caller = (struct caller){{rig.store, rig.service}, peer_in(&caller->rig)};
    session_open(rig.service, &caller->rig.session);
    caller->rig.session.on_progress = rig.session.on_progress;
    peer_request(caller->peer, method, args);
    rig.service->offloads.launch = hold;
}

static void take_turn(struct caller *caller)
{
    struct message message;
    REQUIRE(frame_open(pack_bytes(&caller->peer->out), &message));
    caller->is_taken = caller->is_taken ||
                       service_take(rig.service, &caller->rig.session, &message, 0) != INTAKE_LATER;
    service_run_jobs(rig.service);
}

static void hang_up(struct caller *caller)
{
    session_close(rig.service, &caller->rig.session);
    peer_close(caller->peer);
}

// `meanwhile` runs after each turn that does not bring the answer.
static json_t *await_answer(struct caller *caller, void (*meanwhile)(void))
{
    for (int turn = 0; take_turn(caller), pack_bytes(&caller->rig.session.out).size == 0; turn++) {
        cr_assert(turn < 100);
        meanwhile();
        finish_launched();
        rig_work(&rig);
    }
    pack_truncate(&caller->peer->out, 0);
    json_t *answer = peer_await(caller->peer, 1);
    hang_up(caller);
    rig.service->offloads.launch = NULL;
    return answer;
}

static void do_nothing(void)
{
}

static void retire_ann(void)
{
    ok("retire", "'npc': 'ann'");
    ok("entity", "'id': 'bob', 'name': 'Bobby'");
}

static void answers_as_of_the_call(const char *method, const char *args)
{
    const json_t *expected = call(game, method, "%s", args);
    struct caller caller;
    send_request(&caller, method, parse("%s", args));
    cr_assert(json_equal(await_answer(&caller, retire_ann), expected));
    expect(memory_of("ann"), "{'episodes': []}");
}

Test(offloads, an_export_is_of_the_mind_as_it_was_at_the_call)
{
    answers_as_of_the_call("export", "{'npc': 'ann', 'fingerprint': true}");
}

Test(offloads, so_is_a_brief)
{
    expect_within(string_at(ok("brief", "'npc': 'ann', 'max_bytes': 900"), "text"), "Robert");
    answers_as_of_the_call("brief", "{'npc': 'ann', 'max_bytes': 900}");
}

Test(offloads, so_is_an_answer_in_words)
{
    answers_as_of_the_call("ask", "{'npc': 'ann', 'question': 'what do you know about Robert?'}");
}

Test(offloads, a_refusal_comes_back_too)
{
    expect_error(attempt("ask", "'npc': 'ann', 'question': 'what did Robart do today?'"),
                 "unknown_npc", "question", "Robert");
}

Test(offloads, a_copy_in_pieces_has_the_bytes_of_the_mind)
{
    const json_t *exported = ok("export", "'npc': 'ann', 'fingerprint': true");
    ok("retire", "'npc': 'ann', 'fingerprint': '%s'", string_at(exported, "fingerprint"));
    expect(ok("import", "'npc': 'ann', 'mind': '%s'", string_at(exported, "mind")),
           "{'episodes': %d}", DEEDS);
    expect(recalls("'limit': 1"), "{'episodes': [{'text': '%0*d'}]}", TEXT_BYTES, 0);
}

static json_t *import_of_ann_as(const char *npc)
{
    return parse("{'npc': '%s', 'mind': '%s'}", npc,
                 string_at(ok("export", "'npc': 'ann'"), "mind"));
}

#define INQUIRY "{'npc': 'pat', 'other': 'ann', 'question': 'who robbed Robert?', 'truth': true}"

static int launches;

static void count_launches(void)
{
    launches += (int)launched_count;
}

Test(offloads, an_inquiry_and_the_lie_in_it_come_out_as_they_would_on_the_loop)
{
    rules_are("'conversation.shielding': 1");
    ok("relate", "'npc': 'ann', 'other': 'kes', 'kind': 'partner'");
    ok("relate", "'npc': 'ann', 'other': 'ulf', 'kind': 'enemy'");
    ok("do", "'actor': 'kes', 'task': 'rob', 'target': 'bob', 'importance': 1, 'valence': -1, "
             "'witnesses': 'ann'");
    ok("save", "'name': 'before'");
    const json_t *expected = call(game, "inquire", INQUIRY);
    expect(expected, "{'said': [{'actor': 'ulf', 'motive': 'shielding'}]}");
    const char *digest = digest_of(game, "default");
    ok("load", "'name': 'before'");
    memory_of("ann");
    struct caller caller;
    send_request(&caller, "inquire", parse(INQUIRY));
    cr_assert(json_equal(await_answer(&caller, count_launches), expected));
    cr_assert_eq(launches, 2);
    expect_text(digest_of(game, "default"), digest);
}

static void witness_another_robbery(void)
{
    count_launches();
    ok("do", "'actor': 'thief%d', 'task': 'rob', 'target': 'bob', 'witnesses': 'ann'", launches);
}

Test(offloads, an_inquiry_is_answered_from_the_mind_as_it_is_though_that_keeps_changing)
{
    struct caller caller;
    send_request(&caller, "inquire", parse(INQUIRY));
    expect(await_answer(&caller, witness_another_robbery),
           "{'said': [{'actor': 'thief2'}, {'actor': 'thief1'}]}");
    cr_assert_eq(launches, 2);
}

Test(offloads, an_inquirer_may_leave_while_another_thread_answers)
{
    const char *digest = digest_of(game, "default");
    struct caller caller;
    send_request(&caller, "inquire", parse(INQUIRY));
    take_turn(&caller);
    cr_assert_eq(launched_count, 1);
    hang_up(&caller);
    finish_launched();
    expect_text(digest_of(game, "default"), digest);
}

Test(offloads, a_caller_may_leave_at_any_turn)
{
    const char *digest = digest_of(game, "default");
    const json_t *args[] = {parse("{'npc': 'ann'}"), import_of_ann_as("twin")};
    for (int i = 0; i < 2; i++) {
        for (int turns = 1; turns <= (i == 0 ? 3 : 1); turns++) {
            struct caller caller;
            send_request(&caller, i == 0 ? "export" : "import", args[i]);
            for (int turn = 0; turn < turns; turn++) {
                finish_launched();
                take_turn(&caller);
            }
            hang_up(&caller);
            finish_launched();
            rig_validate(&rig);
        }
    }
    expect_text(digest_of(game, "default"), digest);
}

Test(offloads, more_callers_than_threads_take_turns)
{
    const json_t *expected = ok("story", "'npc': 'ann'");
    struct caller callers[OFFLOADS_AT_ONCE + 2];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        send_request(&callers[i], "story", parse("{'npc': 'ann'}"));
        for (int turn = 0; turn < 5; turn++)
            take_turn(&callers[i]);
    }
    cr_assert(launched_count == OFFLOADS_AT_ONCE);
    for (size_t i = 0; i < COUNT_OF(callers); i++)
        cr_assert(json_equal(await_answer(&callers[i], do_nothing), expected));
}

static int64_t others_latest_id;

static void add_a_deed(void)
{
    others_latest_id = integer_at(
        ok("do", "'actor': 'bob', 'task': 'wait', 'key': 'k%d'", (int)others_latest_id), "id");
}

Test(offloads, an_import_takes_no_id_that_others_took_meanwhile)
{
    struct caller caller;
    send_request(&caller, "import", import_of_ann_as("twin"));
    expect(await_answer(&caller, add_a_deed), "{'episodes': %d}", DEEDS);
    cr_assert(integer_at(ok("recall", "'npc': 'twin', 'limit': 1"), "episodes.0.id") ==
              others_latest_id + 1);
}

static void pass_a_day(void)
{
    ok("advance", "'t': %d", (int)rig.store->worlds.by_name[0].stored->world->clock + DAY);
}

Test(offloads, an_import_keeps_its_ages_though_days_pass_meanwhile)
{
    struct caller caller;
    json_t *args = import_of_ann_as("ann");
    ok("retire", "'npc': 'ann'");
    send_request(&caller, "import", args);
    expect(await_answer(&caller, pass_a_day), "{'episodes': %d}", DEEDS);
    expect(recalls("'limit': 1"), "{'episodes': [{'when': {'days_ago': 0}}]}");
}

Test(offloads, a_refused_import_leaves_nothing_for_the_next)
{
    json_t *args = import_of_ann_as("twin");
    expect_error(attempt("import", "'npc': 'twin', 'mind': '%.100000s'", string_at(args, "mind")),
                 "bad_request", "mind", "cut short");
    expect(peer_call(game, "import", args), "{'episodes': %d}", DEEDS);
}

Test(offloads, an_import_gives_the_fingerprint_that_the_mind_then_has)
{
    ok("entity", "'id': 'crier', 'groups': 'town'");
    ok("announce",
       "'npc': 'crier', 'group': 'town', 'subject': 'bob', 'attrs': {'job': 'cook'}, 'until': %d",
       90 * DAY);
    ok("entity", "'id': 'twin1', 'attrs': {'hair': 'red'}");
    const char *changes[] = {"'attrs': {'job': 'clerk'}", "'name': 'Ann'", "'dead': true",
                             "'dead': false, 'groups': 'town'"};
    for (int i = 0; i < (int)COUNT_OF(changes); i++) {
        ok("observe", "'npc': 'ann', 'subject': 'bob', 'place': 'inn'");
        ok("entity", "'id': 'ann', %s", changes[i]);
        json_t *args = import_of_ann_as(path_of("twin%d", i).text);
        pass_a_day();
        const char *given = string_at(peer_call(game, "import", args), "fingerprint");
        expect_text(
            string_at(ok("export", "'npc': 'twin%d', 'fingerprint': true", i), "fingerprint"),
            given);
    }
}
