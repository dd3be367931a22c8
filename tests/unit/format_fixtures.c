#include "tests/unit/format_fixtures.h"

#include "store/disk/sql.h"
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#define HABIT_DAYS 20

void copy_file(const char *from, const char *to)
{
    size_t size;
    char *bytes = read_file(from, &size);
    write_file(to, bytes, size);
    free(bytes);
}

// Leaves out the writes that start a checkpoint, so that the rest stay in the journal.
static void stream_without_world_ops(struct scenario *scenario, int64_t last_seq)
{
    static const char *const world_ops[] = {"save", "unsave", "load", "erase", "drop"};
    while (scenario->seq < last_seq) {
        struct step step = scenario_write(scenario);
        bool is_world_op = false;
        for (size_t i = 0; i < COUNT_OF(world_ops); i++)
            is_world_op |= strcmp(step.method, world_ops[i]) == 0;
        if (!is_world_op)
            peer_notify(game, step.method, step.args);
        json_decref(step.args);
    }
}

static void found_town(void)
{
    ok("hello", "'world': '" FIXTURE_TOWN "'");
    ok("entity", "'id': 'ida', 'name': 'Ida', 'groups': 'guild', 'attrs': {'job': 'baker'}");
    ok("entity", "'id': 'ida', 'attrs': {'job': 'miller'}");
    ok("entity", "'id': 'bob', 'groups': 'guild'");
    ok("entity", "'id': 'cat', 'groups': 'guild'");
    for (int day = 0; day < HABIT_DAYS; day++)
        ok("do", "'actor': 'bob', 'task': 'buy', 'target': 'ida', 'witnesses': 'ida', 't': %d",
           day * DAY + 8 * HOUR);
    ok("do", "'actor': 'kes', 'seen_as': 'fox', 'task': 'kill', 'target': 'tom', 'fatal': true, "
             "'importance': 1, 'valence': -1, 'witnesses': 'ida', 'key': 'murder'");
    ok("do", "'actor': 'kes', 'task': 'repent', 'amends': 'murder', 'witnesses': 'ida'");
    sees("ida", "cat", "'attrs': {'hair': 'red'}");
    tells("bob", "ida", "'subject': 'cat', 'attr': 'hair', 'value': 'green'");
    ok("say", "'npc': 'bob', 'to': 'ida', 'overheard_by': 'kes', 'text': 'Ships were sailing.', "
              "'vector': [1, 0, 0], 'key': 'ships'");
    ok("say", "'npc': 'ida', 'text': '准备生日派对', 'vector': [0, 1, 0], 'pinned': true");
    ok("say", "'npc': 'cat', 'to': 'bob', 'text': 'The duke is ill.', 'key': 'duke'");
    tells("bob", "ida", "'episode': 'duke'");
    ok("save", "'name': 'kept'");
    rig_make_all_cold(&rig); // so that the announcement waits for its hearers
    ok("announce", "'npc': 'ida', 'group': 'guild', 'episode': 'murder', 'until': %d", 99 * DAY);
    ok("advance", "'t': %d, 'client': 'game', 'seq': 3", HABIT_DAYS * DAY);
    ok("hello", "'world': 'default'");
}

// Each world has a save and a later checkpoint that shares rows with it.
static struct scenario begin_fixture(void)
{
    REQUIRE(rig_open(&rig, scratch_folder().text, 1, &(struct fault){0}));
    struct scenario scenario = scenario_of(4, FIXTURE_NPCS);
    rules_are("'timing.learn': true");
    scenario_stream(&scenario, game, 250);
    for (size_t world = 0; world < SCENARIO_WORLDS; world++)
        ok("save", "'world': '%s', 'name': 'kept'", scenario_worlds[world]);
    stream_without_world_ops(&scenario, 270);
    found_town();
    ok("checkpoint", "");
    return scenario;
}

static void finish_fixture(const char *path)
{
    REQUIRE(writer_backup(rig.store->writer, "fixture", &rig.service->backup.findings,
                          &(struct fault){0}));
    copy_file(folder_path(&rig.store->database.folder, "backups/fixture.db").text, path);
    rig_close(&rig);
}

// What stays in the town's journal.
static void stir_town(void)
{
    ok("hello", "'world': '" FIXTURE_TOWN "'");
    ok("say",
       "'npc': 'cat', 'to': 'ida', 'text': 'I owe you.', 'key': 'debt', 'vector': [0, 0, 1]");
    ok("pin", "'npc': 'ida', 'episode': 'debt'");
    ok("do", "'actor': 'robert', 'task': 'wave', 'witnesses': 'cat', 'key': 'wave'");
    ok("do", "'actor': 'robert', 'task': 'bow', 'witnesses': 'cat'");
    ok("forget", "'episode': 'wave'");
    ok("merge", "'id': 'robert', 'into': 'bob'");
    ok("announce", "'npc': 'cat', 'group': 'guild', 'subject': 'bob', 'attrs': {'job': 'cook'}");
    ok("inquire", "'npc': 'cat', 'other': 'ida', 'episode': 'murder'");
    ok("mingle", "'group': 'guild'");
}

static void begin_to_erase_in_port(void)
{
    ok("hello", "'world': '" FIXTURE_PORT "'");
    ok("entity", "'id': 'p1', 'name': 'Zebulon Quux'");
    ok("entity", "'id': 'p2', 'name': 'Ida Quux'");
    ok("say", "'npc': 'ann', 'text': 'Zebulon owes Ida Quux.'");
    ok("save", "'name': 'kept'");
    ok("sync", "");
    notify(game, "erase", "{'id': 'p1'}");
    peer_flush(game);
    for (int64_t waiting = 0; waiting == 0;)
        REQUIRE(rig_step(&rig) && sql_integer(rig.store->database.db,
                                              "SELECT count(*) FROM erasures", &waiting, NULL));
}

void write_database_and_mind(const char *database, const char *mind)
{
    struct scenario scenario = begin_fixture();
    stream_without_world_ops(&scenario, 500);
    stir_town();
    const char *letters = string_at(ok("export", "'npc': 'ida'"), "mind");
    write_file(mind, letters, strlen(letters));
    begin_to_erase_in_port();
    finish_fixture(database);
}

void write_world_ops(const char *database)
{
    struct scenario scenario = begin_fixture();
    ok("load", "'name': 'kept'");
    notify(game, "drop", "{'world': '%s'}", scenario_worlds[1]);
    stream_without_world_ops(&scenario, 340);
    notify(game, "save", "{'name': 'late'}");
    notify(game, "save", "{'name': 'unwanted'}");
    notify(game, "unsave", "{'name': 'unwanted'}");
    stream_without_world_ops(&scenario, 400);
    notify(game, "erase", "{'id': 'npc2'}");
    peer_flush(game);
    changes_free(&rig.store->outbox.checkpoints);
    rig.store->outbox.checkpoint_bytes = 0;
    rig_commit(&rig);
    finish_fixture(database);
}
