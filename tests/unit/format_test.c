// What earlier builds stored must open whole. See "Changing the format" in docs/storage.md.
#include "store/codec/codec.h"
#include "store/disk/schema.h"
#include "store/disk/sql.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"
#include "tests/unit/format_fixtures.h"

#include <unistd.h>

// Whose fixtures are being read.
static int format;

static struct path fixture(const char *stem, const char *ending)
{
    return path_of(SOURCE_DIR "/tests/fixtures/%s-%d%s", stem, format, ending);
}

#define DATABASE fixture("format", ".db").text
#define MILESTONES fixture("format", "-milestones.db").text
#define MIND fixture("mind", ".base64").text

// Answers, not a digest: a digest may change from one version to the next.
static void add_mind(json_t *answers, const char *id)
{
    json_array_append(answers, ok("describe", "'id': '%s'", id));
    json_array_append(answers, ok("believes", "'npc': '%s', 'truth': true", id));
    json_array_append(answers, ok("believes", "'npc': '%s', 'attr': 'whereabouts'", id));
    json_array_append(answers, at(attempt("opinion", "'npc': '%s', 'of': 'npc0'", id), "score"));
    json_array_append(answers, ok("associate", "'npc': '%s', 'bag': 'week', 'task': 'Task0'", id));
    json_array_append(answers, at(ok("when", "'npc': '%s', 'about': 'Task0'", id), "usual"));
    json_array_append(answers, ok("concepts", "'npc': '%s'", id));
    json_array_append(answers, ok("where", "'npc': '%s', 'for': 'Task0'", id));
    json_array_append(answers, ok("stm", "'npc': '%s'", id));
    json_t *episodes = at(ok("recall", "'npc': '%s', 'truth': true", id), "episodes");
    for (size_t i = 0; i < json_array_size(episodes); i++)
        json_object_del(json_array_get(episodes, i), "when"); // wording may change
    json_array_append(answers, episodes);
    if (format == 1)
        return;
    json_t *hit = at(attempt("search", "'npc': '%s', 'vector': [0, 1, 0]", id), "hits.0.episode");
    json_array_append_new(answers, json_pack("{s:O*}", "nearest", at(hit, "text")));
}

static void add_world(json_t *answers)
{
    json_array_append(answers, at(ok("stats", ""), "clock"));
    json_t *rules = at(ok("configure", ""), "rules");
    json_object_del(json_object_get(rules, "phrases"), "words"); // wording may change
    json_array_append(answers, rules);
    json_t *groups = format > 1 ? at(ok("groups", ""), "groups") : NULL;
    for (size_t i = 0; i < json_array_size(groups); i++)
        json_array_append(answers, json_array_get(groups, i));
    json_t *npcs = at(ok("npcs", ""), "npcs");
    for (size_t i = 0; i < json_array_size(npcs); i++)
        add_mind(answers, string_at(json_array_get(npcs, i), "id"));
}

// For each answer so far: whether a journal was replayed to reach that state.
static struct buffer is_replayed;

static void note_replay(const json_t *answers, bool was_replayed)
{
    while (is_replayed.size < json_array_size(answers))
        BUFFER_PUSH(&is_replayed, was_replayed);
}

// Of each world as it is, and then of each of its saves.
static json_t *database_answers(void)
{
    json_t *answers = keep(json_array());
    is_replayed.size = 0;
    const char *worlds[] = {scenario_worlds[0], scenario_worlds[1],
                            format > 1 ? FIXTURE_TOWN : NULL, NULL};
    for (const char **world = worlds; *world; world++) {
        json_t *greeting = ok("hello", "'world': '%s', 'client': 'game'", *world);
        json_array_append(answers, at(greeting, "last_seq"));
        json_array_append(answers, at(greeting, "timeline"));
        json_t *saves = ok("saves", "");
        json_array_append(answers, saves);
        note_replay(answers, false);
        add_world(answers);
        note_replay(answers, true);
        for (size_t i = 0; i < json_array_size(at(saves, "saves")); i++) {
            const char *name = string_at(json_array_get(at(saves, "saves"), i), "name");
            ok("load", "'name': '%s'", name);
            add_world(answers);
            note_replay(answers, strcmp(name, "late") == 0);
        }
    }
    return answers;
}

static json_t *mind_answers(const char *npc)
{
    size_t size;
    char *letters = read_file(MIND, &size);
    ok("hello", "'world': 'abroad'");
    json_t *args = parse("{'npc': '%s', 't': %d}", npc, 1000 * DAY);
    json_object_set_new(args, "mind", json_stringn(letters, size));
    free(letters);
    json_t *answers = keep(json_array());
    json_array_append(answers, require_result(peer_call(game, "import", args), __FILE__, __LINE__));
    add_mind(answers, npc);
    return answers;
}

// A fixture is only ever made once.
static bool is_to_be_written(const char *path)
{
    return getenv("HEARSAY_WRITE_FIXTURES") && access(path, F_OK) != 0;
}

// A replay follows today's formulas, so it may weigh hearsay otherwise, and catch other liars. This
// leaves every deed that was sent, and the beliefs that rest on no hearsay.
static json_t *without_formulas(json_t *answer)
{
    json_t *facets = json_object_get(answer, "facets");
    for (size_t i = json_array_size(facets); i-- > 0;) {
        if (strstr(spell(json_array_get(facets, i)), "\"source\""))
            json_array_remove(facets, i);
    }
    for (size_t i = json_array_size(answer); i-- > 0;) {
        if (id_is_hashed((uint64_t)json_integer_value(at(json_array_get(answer, i), "id"))))
            json_array_remove(answer, i);
    }
    return json_is_real(answer) ? json_null() : answer; // an opinion's score
}

static void expect_answers(const char *path, const json_t *answers)
{
    if (is_to_be_written(path)) {
        char *text = json_spell(answers, JSON_COMPACT);
        write_file(path, text, strlen(text));
        free(text);
    }
    json_t *expected = keep(json_load_file(path, 0, NULL));
    cr_assert(expected != NULL, "%s", path);
    cr_assert_eq(json_array_size(answers), json_array_size(expected));
    for (size_t i = 0; i < json_array_size(expected); i++) {
        json_t *pair[] = {json_array_get(answers, i), json_array_get(expected, i)};
        for (size_t j = 0; j < 2 && i < is_replayed.size && is_replayed.data[i]; j++)
            pair[j] = without_formulas(pair[j]);
        expect_fit(pair[0], pair[1], __LINE__);
    }
}

static void open_copy(const char *database)
{
    game = peer_in(&rig);
    if (format == CODEC_FORMAT && is_to_be_written(DATABASE))
        write_database_and_mind(DATABASE, MIND);
    if (format == CODEC_FORMAT && is_to_be_written(MILESTONES))
        write_world_ops(MILESTONES);
    struct path folder = scratch_folder();
    copy_file(database, path_of("%s/hearsay.db", folder.text).text);
    struct fault fault;
    cr_assert(rig_open(&rig, folder.text, 1, &fault), "%s", fault.message);
}

static int64_t count_rows(const char *rows)
{
    int64_t count;
    cr_assert(sql_integer(rig.store->database.db, path_of("SELECT count(*) FROM %s", rows).text,
                          &count, NULL));
    return count;
}

Test(format, each_formats_database_opens_whole)
{
    for (format = 1; format <= CODEC_FORMAT; format++) {
        open_copy(DATABASE);
        json_t *stats = ok("stats", "");
        cr_assert(integer_at(stats, "journal_bytes") > 0 && integer_at(stats, "checkpoints") > 0);
        cr_assert(integer_at(stats, "episodes") > 20 && integer_at(stats, "facets") > 20);
        expect_answers(fixture("format", ".json").text, database_answers());
        fixture_close();
    }
}

Test(format, each_formats_saves_loads_drops_and_erasures_are_replayed)
{
    for (format = 1; format <= CODEC_FORMAT; format++) {
        open_copy(MILESTONES);
        cr_assert_eq(count_rows("checkpoints WHERE name = CAST('late' AS BLOB)"), 0);
        cr_assert(at(ok("saves", "'name': 'late'"), "saves.0"));
        expect(ok("saves", "'name': 'unwanted'"), "{'saves': []}");
        expect(ok("saves", "'world': '%s'", scenario_worlds[1]), "{'saves': []}");
        expect(attempt("describe", "'id': 'npc2'"), "{'error': {'code': 'unknown_npc'}}");
        expect_answers(fixture("format", "-milestones.json").text, database_answers());
        fixture_close();
    }
}

Test(format, a_thing_that_only_a_later_save_describes_is_still_known)
{
    format = 1;
    open_copy(fixture("format", "-things.db").text);
    static const char *const things[] = {"sword", "smithy", "cup", "inn"};
    for (size_t i = 0; i < COUNT_OF(things); i++)
        expect(attempt("describe", "'id': '%s'", things[i]), "{'attrs': {}, 'name': '<absent>'}");
    expect(attempt("describe", "'id': 'bob'"), "{'error': {'code': 'unknown_npc'}}");
    ok("load", "'name': 'late'");
    expect(ok("describe", "'id': 'sword'"), "{'name': 'Sword'}");
    fixture_close();
}

// What the recorded answers leave out, as it is given only in words or is still under way.
Test(format, the_second_formats_habits_stems_notices_and_erasures_go_on)
{
    format = 2;
    open_copy(DATABASE);
    cr_assert_eq(count_rows("erasures"), 1);
    ok("hello", "'world': '" FIXTURE_PORT "'");
    ok("load", "'name': 'kept'");
    expect(memory_of("ann"), "{'episodes': [{'text': 'someone owes Ida Quux.'}]}");

    expect(ok("hello", "'world': '" FIXTURE_TOWN "', 'client': 'game'"),
           "{'last_seq': 3, 'first_missing': 1}");
    expect(ok("search", "'npc': 'ida', 'query': 'a ship sails'"),
           "{'hits': [{'episode': {'key': 'ships'}}]}");
    ok("entity", "'id': 'dan', 'groups': 'guild'");
    expect(ok("recall", "'npc': 'dan', 'key': 'murder'"),
           "{'episodes': [{'actor': 'fox', 'source': 'ida'}]}");
    advance_to_day(200);
    expect_within(
        string_at(ok("ask", "'npc': 'ida', 'listener': 'bob', 'question': 'do you remember me?'"),
                  "text"),
        "bought");
    fixture_close();
}

Test(format, a_power_cut_at_any_point_of_a_migration_loses_nothing)
{
    format = 1;
    open_copy(MILESTONES);
    const char *digests = scenario_digests(game);
    rig_close(&rig);
    faulty_disk_install();
    rig_cache_bytes = 0;
    int64_t nth = 0;
    for (bool reached = true; reached;) {
        struct path folder = scratch_folder();
        copy_file(MILESTONES, path_of("%s/hearsay.db", folder.text).text);
        faulty_disk = (struct faulty_disk){0, nth += 1 + nth / 16, INT64_MAX, true};
        struct fault fault;
        if (rig_open(&rig, folder.text, 1, &fault))
            rig_close(&rig);
        reached = faulty_disk.operations >= nth;
        faulty_disk_cut_power((uint64_t)nth);
        cr_assert(rig_open(&rig, folder.text, 1, &fault), "%s", fault.message);
        expect_text(scenario_digests(game), digests);
        if (!reached)
            expect_answers(fixture("format", "-milestones.json").text, database_answers());
        rig_close(&rig);
        faulty_disk_cut_power(0);
        remove_tree(folder.text);
    }
    cr_assert_gt(nth, 30);
    peer_close(game);
}

// Format 1 did not mark the tasks above a misdeed.
Test(format, the_first_formats_plots_are_kept_from_strangers)
{
    format = 1;
    open_copy(DATABASE);
    size_t plots = 0;
    for (size_t save = 0; save < 2; save++) {
        ok("load", "'name': '%s'", save == 0 ? "kept" : "slot1");
        for (int npc = 0; npc < FIXTURE_NPCS; npc++) {
            json_t *all = at(attempt("recall", "'npc': 'npc%d', 'via': 'self'", npc), "episodes");
            json_t *told =
                at(attempt("ask", "'npc': 'npc%d', 'question': 'what did npc%d do?'", npc, npc),
                   "result.episodes");
            for (size_t i = 0; i < json_array_size(all); i++) {
                json_t *step = json_array_get(all, i);
                if (number_at(step, "valence") >= 0 || !at(step, "parent"))
                    continue;
                plots++;
                for (size_t j = 0; j < json_array_size(told); j++)
                    cr_assert_neq(integer_at(json_array_get(told, j), "id"),
                                  integer_at(step, "parent"));
            }
        }
    }
    cr_assert_gt(plots, 0);
    fixture_close();
}

Test(format, each_formats_exported_mind_arrives_whole)
{
    for (format = 1; format <= CODEC_FORMAT; format++) {
        fixture_open();
        json_t *answers = mind_answers(format == 1 ? "npc1" : "ida");
        cr_assert(integer_at(json_array_get(answers, 0), "episodes") > 10);
        cr_assert(integer_at(json_array_get(answers, 0), "facets") > (format == 1 ? 5 : 1));
        expect_answers(fixture("mind", ".json").text, answers);
        fixture_close();
    }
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
