// Databases that earlier builds wrote must open whole.
#include "store/disk/schema.h"
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/format-1"
#define NPCS 6

// Answers, not a digest: a digest may change from one version to the next.
static json_t *all_answers(void)
{
    json_t *answers = keep(json_array());
    for (size_t world = 0; world < SCENARIO_WORLDS; world++) {
        json_t *greeting = ok("hello", "'world': '%s', 'client': 'game'", scenario_worlds[world]);
        json_array_append(answers, at(greeting, "last_seq"));
        json_array_append(answers, at(ok("stats", ""), "clock"));
        json_array_append(answers, ok("configure", ""));
        json_t *npcs = at(ok("npcs", ""), "npcs");
        for (size_t i = 0; i < json_array_size(npcs); i++) {
            const char *id = string_at(json_array_get(npcs, i), "id");
            json_array_append(answers, ok("describe", "'id': '%s'", id));
            json_array_append(answers, ok("believes", "'npc': '%s', 'truth': true", id));
            json_array_append(answers, ok("believes", "'npc': '%s', 'attr': 'whereabouts'", id));
            json_array_append(answers, at(ok("opinion", "'npc': '%s', 'of': 'npc0'", id), "score"));
            json_array_append(answers,
                              ok("associate", "'npc': '%s', 'bag': 'week', 'task': 'Task0'", id));
            json_array_append(answers,
                              at(ok("when", "'npc': '%s', 'about': 'Task0'", id), "usual"));
            json_array_append(answers, ok("where", "'npc': '%s', 'for': 'Task0'", id));
            json_t *episodes = at(ok("recall", "'npc': '%s', 'truth': true", id), "episodes");
            for (size_t j = 0; j < json_array_size(episodes); j++)
                json_object_del(json_array_get(episodes, j), "when"); // wording may change
            json_array_append(answers, episodes);
        }
    }
    return answers;
}

static void copy_file(const char *from, const char *to)
{
    size_t size;
    char *bytes = read_file(from, &size);
    write_file(to, bytes, size);
    free(bytes);
}

// A checkpoint, and a journal after it.
static void write_fixture(void)
{
    struct fault fault;
    struct path folder = scratch_folder();
    REQUIRE(rig_open(&rig, folder.text, 1, &fault));
    struct scenario scenario = scenario_of(3, NPCS);
    scenario_stream(&scenario, game, 250);
    ok("checkpoint", "");
    scenario_stream(&scenario, game, 330);
    ok("backup", "'name': 'fixture'");
    char *answers = json_spell(all_answers(), JSON_COMPACT | JSON_SORT_KEYS);
    write_file(FIXTURE ".json", answers, strlen(answers));
    free(answers);
    copy_file(path_of("%s/backups/fixture.db", folder.text).text, FIXTURE ".db");
    rig_close(&rig);
}

Test(format, the_fixture_opens_whole)
{
    game = peer_in(&rig);
    if (getenv("HEARSAY_REWRITE_FIXTURE"))
        write_fixture();
    struct path folder = scratch_folder();
    copy_file(FIXTURE ".db", path_of("%s/hearsay.db", folder.text).text);
    struct fault fault;
    cr_assert(rig_open(&rig, folder.text, 1, &fault), "%s", fault.message);
    json_t *stats = ok("stats", "");
    cr_assert(integer_at(stats, "journal_bytes") > 0 && integer_at(stats, "checkpoints") > 0);
    cr_assert(integer_at(stats, "episodes") > 20 && integer_at(stats, "facets") > 20);
    json_t *expected = keep(json_load_file(FIXTURE ".json", 0, NULL));
    cr_assert(expected != NULL);
    expect_fit(all_answers(), expected, __LINE__);
    fixture_close();
}

Test(format, migrations_run_once_in_order_and_all_or_not_at_all)
{
    const char *steps[] = {"CREATE TABLE t (n); INSERT INTO t VALUES (1)",
                           "UPDATE t SET n = n * 10", "UPDATE t SET n = n + 2",
                           "UPDATE missing SET n = 0"};
    sqlite3 *db;
    struct fault fault;
    int64_t value;
    sqlite3_open(":memory:", &db);
    cr_assert(schema_migrate(db, &(struct migrations){steps, 1}, &fault));
    cr_assert(!schema_migrate(db, &(struct migrations){steps, 4}, &fault));
    cr_assert(sql_integer(db, "SELECT n FROM t", &value, &fault) && value == 1);
    for (int twice = 0; twice < 2; twice++)
        cr_assert(schema_migrate(db, &(struct migrations){steps, 3}, &fault));
    cr_assert(sql_integer(db, "SELECT n FROM t", &value, &fault) && value == 12);
    cr_assert(sql_integer(db, "PRAGMA user_version", &value, &fault) && value == 3);
    sqlite3_close(db);
}
