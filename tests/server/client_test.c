// libhearsay's hearsay_connect, against the real daemon. loop_test.c has hearsay_open.
#include "client/lib/short_deeds.h"
#include "client/lib/short_errors.h"
#include "tests/server/harness.h"

static struct daemon hearsayd;
static struct peer *game;

static void set_up(void)
{
    game = open_daemon(&hearsayd);
}

static void tear_down(void)
{
    close_daemon(&hearsayd, game);
}

TestSuite(client, .init = set_up, .fini = tear_down);

static void note_refusal(const struct hearsay_error *error, void *refusals)
{
    json_array_append_new(refusals,
                          json_pack("[s, s, i]", error->code, error->field, (int)error->seq));
}

static struct hearsay *connect_library(json_t *refusals)
{
    struct hearsay_error error;
    struct hearsay *connection =
        hearsay_connect(&(struct hearsay_options){hearsayd.unix_socket.text, "isle",
                                                  .on_refusal = note_refusal, .context = refusals},
                        &error);
    cr_assert(connection != NULL, "%s", error.message);
    return connection;
}

Test(client, the_library_streams_deeds_and_reports_refusals)
{
    json_t *refusals = keep(json_array());
    struct hearsay *connection = connect_library(refusals);
    struct hearsay_deed deed = hearsay_default_deed();
    deed.actor = "ann";
    deed.task = (const char *[]){"Rob", NULL};
    cr_assert(hearsay_begin(connection, &deed) && hearsay_stop(connection, "ann", 5));
    deed = (struct hearsay_deed){.actor = "ann",
                                 .task = deed.task,
                                 .t = 10,
                                 .end = 20,
                                 .target = "cy",
                                 .place = "mill",
                                 .why = "greed",
                                 .seen_as = "ghost",
                                 .text = "hi",
                                 .key = "k",
                                 .objects = (const char *[]){"sack", NULL},
                                 .with = (const char *[]){"di", NULL},
                                 .witnesses = (const char *[]){"bo", NULL},
                                 .importance = 0.8,
                                 .valence = -1,
                                 .secret = true,
                                 .pinned = true,
                                 .data_json = "{\"gold\": 3}"};
    cr_assert(hearsay_do(connection, &deed) && hearsay_do(connection, &deed));
    cr_assert(hearsay_send(connection, "entity", "{\"id\": \"ann\", \"name\": \"Ann\"}"));
    cr_assert(!hearsay_send(connection, "entity", "[") &&
              !hearsay_send_packed(connection, "do", "\x81", 1));
    cr_assert(hearsay_sync(connection) && hearsay_last_seq(connection) == 5);
    expect(refusals, "[['conflict', 'key', 4]]");

    char *answer = hearsay_call(connection, "recall", "{\"npc\": \"ann\"}");
    expect(parse("%s", answer),
           "{'episodes': [{'start': 0, 'end': 5, 'importance': 0.3}, "
           "{'start': 10, 'end': 20, 'target': 'cy', 'place': 'mill', 'why': 'greed', "
           "'text': 'hi', 'key': 'k', 'objects': ['sack'], 'with': ['di'], 'importance': 0.8, "
           "'valence': -1, 'secret': true, 'pinned': true, 'data': {'gold': 3}}]}");
    free(answer);
    expect(call(game, "recall", "{'world': 'isle', 'npc': 'bo'}"),
           "{'episodes': [{'actor': 'ghost'}]}");
    cr_assert(hearsay_call(connection, "recall", NULL) == NULL);
    expect_text(hearsay_last_error(connection)->field, "npc");
    hearsay_close(connection);
}

Test(client, a_typed_deed_kills_and_makes_amends)
{
    json_t *refusals = keep(json_array());
    struct hearsay *connection = connect_library(refusals);
    struct hearsay_deed kill = hearsay_default_deed();
    kill.actor = "ann", kill.task = (const char *[]){"kill", NULL};
    struct hearsay_deed pay = kill;
    kill.target = "cy", kill.key = "k", kill.fatal = true;
    pay.task = (const char *[]){"pay", NULL}, pay.amends = "k";
    cr_assert(hearsay_do(connection, &kill) && hearsay_do(connection, &pay));
    cr_assert(hearsay_begin(connection, &pay) && hearsay_sync(connection));
    expect(refusals, "[['bad_request', 'amends', 3]]");
    expect(call(game, "recall", "{'world': 'isle', 'npc': 'ann'}"),
           "{'episodes': [{'fatal': true}, {'amends': 'k', 'fatal': '<absent>'}]}");
    expect(call(game, "describe", "{'world': 'isle', 'id': 'cy'}"), "{'dead': true}");
    hearsay_close(connection);
}

Test(client, a_program_built_with_the_shorter_deed_still_runs)
{
    struct hearsay *connection = connect_library(keep(json_array()));
    struct {
        struct short_deed deed;
        const char *beyond[2];
    } old = {short_deed_default(), {"stray", "stray"}};
    old.deed.actor = "ann", old.deed.task = (const char *[]){"Rob", NULL}, old.deed.data_json = "3";
    cr_assert(short_deed_do(connection, &old.deed) && short_deed_begin(connection, &old.deed));
    cr_assert(hearsay_sync(connection));
    expect(call(game, "recall", "{'world': 'isle', 'npc': 'ann'}"),
           "{'episodes': [{'data': 3, 'importance': 0.3, 'end': 0}, {'data': 3, 'end': null}]}");
    hearsay_close(connection);
}

Test(client, a_question_that_cannot_be_read_comes_back_with_a_line_to_say)
{
    const char *args = "{\"npc\": \"ann\", \"other\": \"bo\", \"question\": \"blue the of\"}";
    struct hearsay *connection = connect_library(keep(json_array()));
    cr_assert_null(hearsay_call(connection, "inquire", args));
    expect_text(hearsay_last_error(connection)->text,
                string_at(try_call(game, "inquire", "%s", args), "error.text"));
    cr_assert_null(hearsay_call(connection, "inquire", NULL));
    expect_text(hearsay_last_error(connection)->text, "");
    hearsay_close(connection);
}

Test(client, a_program_built_with_the_shorter_error_still_runs)
{
    struct {
        struct short_notice notice;
        char beyond[8];
    } old = {.beyond = "stray"};
    struct hearsay_options options = {"unix:no-such-socket"};
    cr_assert_null(short_error_connect(&options, &old.notice.error));
    expect_text(old.notice.error.code, "connection");
    old.notice = (struct short_notice){0};
    struct hearsay *connection = short_error_open(&options, &old.notice.error);
    while (!short_error_poll(connection, &old.notice))
        continue;
    cr_assert_eq(old.notice.kind, HEARSAY_INTERRUPTED);
    expect_text(old.notice.error.code, "connection");
    expect_text(old.beyond, "stray");
    hearsay_close(connection);
}

Test(client, the_library_does_not_deadlock_on_a_torrent_of_refusals)
{
    json_t *refusals = keep(json_array());
    struct hearsay *connection = connect_library(refusals);
    for (int i = 0; i < 60000; i++)
        REQUIRE(hearsay_send_packed(connection, "do", "\x80", 1));
    REQUIRE(hearsay_stop(connection, "ann", 77));
    hearsay_close(connection);
    cr_assert(json_array_size(refusals) == 60000);
    expect(call(game, "stats", "{'world': 'isle'}"), "{'clock': 77}");
}

Test(client, the_library_says_when_the_daemon_has_gone)
{
    struct hearsay *connection = connect_library(keep(json_array()));
    game = crash_daemon(&hearsayd, game);
    cr_assert(!hearsay_sync(connection) && !hearsay_stop(connection, "ann", 1));
    expect_text(hearsay_last_error(connection)->code, "connection");
    hearsay_close(connection);
}
