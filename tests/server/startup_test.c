// What stops the daemon or one world from starting, and what it says then.
#include "tests/server/harness.h"

#include <sqlite3.h>
#include <sys/stat.h>

static struct daemon hearsayd;
static struct path database, write_ahead_log;
static const char *digests;

// A checkpoint, and a journal after it that is still in the write-ahead log.
static void leave_crashed_folder(void)
{
    struct peer *game = open_daemon(&hearsayd);
    struct scenario scenario = scenario_of(6, 30);
    scenario_stream(&scenario, game, 600);
    call(game, "checkpoint", "{}");
    for (int batch = 0; batch < 3; batch++) {
        // Not the scenario's writes, as some of those bring a checkpoint on.
        for (int i = 0; i < 50; i++)
            notify(game, "do", "{'actor': 'npc%d', 'task': 'batch%d'}", i, batch);
        call(game, "sync", "{}");
    }
    digests = scenario_digests(game);
    daemon_kill(&hearsayd);
    peer_close(game);
    database = path_of("%s/hearsay.db", hearsayd.data.text);
    write_ahead_log = path_of("%s-wal", database.text);
}

TestSuite(startup, .init = leave_crashed_folder);

// Closing also folds the write-ahead log in.
static void run_sql(const char *statements)
{
    sqlite3 *db;
    sqlite3_open(database.text, &db);
    REQUIRE(sqlite3_exec(db, statements, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
}

static void expect_refusal_to_start(const char *words)
{
    size_t size;
    size_t size_after;
    char *before = read_file(database.text, &size);
    cr_assert(daemon_try_start(&hearsayd) == 1, "it started, though %s", words);
    char *log = read_file(hearsayd.log.text, NULL);
    expect_within(log, words);
    char *after = read_file(database.text, &size_after);
    cr_assert(size == size_after && memcmp(before, after, size) == 0, "it changed the file");
    free(before), free(after), free(log);
}

static void expect_damaged_world(const char *words)
{
    struct peer *game = open_daemon(&hearsayd);
    cr_assert(daemon_logged(&hearsayd, words) && daemon_logged(&hearsayd, "is not served"));
    expect_within(string_at(call(game, "status", "{}"), "damage.0"), words);
    close_daemon(&hearsayd, game);
}

static void try_each(const char *const cases[][2], size_t count, void (*expect_of)(const char *))
{
    run_sql("SELECT * FROM ledger");
    size_t size;
    char *sound = read_file(database.text, &size);
    for (size_t i = 0; i < count; i++) {
        run_sql(cases[i][0]);
        expect_of(cases[i][1]);
        write_file(database.text, sound, size);
    }
    free(sound);
}

Test(startup, damaged_or_missing_rows_of_a_world)
{
    static const char *const cases[][2] = {
        {"UPDATE minds SET body = body || x'00' WHERE generation = (SELECT max(generation) FROM "
         "minds)",
         "a mind fails"},
        {"DELETE FROM minds WHERE generation = (SELECT max(generation) FROM minds)",
         "minds are missing"},
        {"UPDATE checkpoints SET generation = 9", "the checkpoint fails"},
        {"DELETE FROM checkpoints", "journal batch is missing"},
        {"UPDATE journal SET body = substr(body, 2)", "journal batch"},
        {"DELETE FROM journal WHERE rowid = (SELECT max(rowid) FROM journal)",
         "end of the journal"},
        {"UPDATE worlds SET name = x'41' WHERE id = 1", "fails its checks"},
    };
    try_each(cases, sizeof cases / sizeof *cases, expect_damaged_world);
}

Test(startup, damage_that_is_no_one_worlds)
{
    static const char *const cases[][2] = {
        {"DELETE FROM worlds WHERE id = 1", "copy a backup"},
        {"DROP TABLE journal", "copy a backup"},
        {"UPDATE journal SET model = 99", "newer Hearsay"},
        {"PRAGMA user_version = 99", "Upgrade hearsayd"},
        {"PRAGMA application_id = 0", "other program's"},
    };
    try_each(cases, sizeof cases / sizeof *cases, expect_refusal_to_start);
}

Test(startup, a_truncated_or_foreign_file)
{
    run_sql("SELECT * FROM ledger");
    int64_t size = file_size(database.text);
    const int64_t sizes[] = {size - 1, size - 8192, size / 2, 8192, 100, 1, 0};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        REQUIRE(truncate(database.text, sizes[i]) == 0);
        expect_refusal_to_start("Move every hearsay.db* file");
    }
    write_file(database.text, "Dear diary, this is no database at all.", 39);
    expect_refusal_to_start("not a Hearsay database");
}

static void expect_each_world_whole_or_refused(struct peer *game)
{
    json_t *worlds = at(call(game, "worlds", "{}"), "worlds");
    int64_t damaged = integer_at(call(game, "status", "{}"), "damaged_worlds");
    if (damaged == 0)
        expect_text(scenario_digests(game), digests);
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        json_t *answer =
            try_call(game, "digest", "{'world': %s}", spell(json_array_get(worlds, i)));
        if (at(answer, "error"))
            expect_error(answer, "storage_failed", "world", "not served"), damaged--;
        else
            expect_within(digests, string_at(answer, "digest"));
    }
    cr_assert(damaged == 0);
}

Test(startup, a_flipped_byte_is_refused_or_was_not_in_use)
{
    run_sql("VACUUM");
    size_t size;
    char *bytes = read_file(database.text, &size);
    struct dice dice = {1};
    int refusals = 0;
    for (int i = 0; i < 60; i++) {
        // One in four is in the header of a page.
        int place =
            i % 4 ? roll(&dice, (int)size) : roll(&dice, (int)size / 8192) * 8192 + roll(&dice, 8);
        bytes[place] ^= 0x20;
        remove_tree(hearsayd.data.text);
        REQUIRE(mkdir(hearsayd.data.text, 0700) == 0);
        write_file(database.text, bytes, size);
        bytes[place] ^= 0x20;
        int status = daemon_try_start(&hearsayd);
        refusals += status == 1;
        if (status == 1)
            continue;
        cr_assert(status == -1);
        struct peer *game = peer_connect(hearsayd.tcp.text);
        expect_each_world_whole_or_refused(game);
        close_daemon(&hearsayd, game);
    }
    cr_assert(refusals > 0);
    free(bytes);
}

Test(startup, a_write_ahead_log_that_has_lost_commits)
{
    REQUIRE(truncate(write_ahead_log.text, file_size(write_ahead_log.text) - 10000) == 0);
    expect_refusal_to_start("has lost its last 1 commits");
    REQUIRE(unlink(write_ahead_log.text) == 0);
    expect_refusal_to_start("delete hearsay.db-mark");
    REQUIRE(unlink(path_of("%s-mark", database.text).text) == 0);
    daemon_start(&hearsayd);
    daemon_stop(&hearsayd);
}

Test(startup, a_log_without_its_database)
{
    REQUIRE(unlink(database.text) == 0);
    cr_assert(daemon_try_start(&hearsayd) == 1 && daemon_logged(&hearsayd, "it is missing"));
    cr_assert(file_size(database.text) < 0);
}

Test(startup, a_mark_without_its_database)
{
    run_sql("SELECT * FROM ledger");
    REQUIRE(unlink(database.text) == 0);
    cr_assert(daemon_try_start(&hearsayd) == 1 && file_size(database.text) < 0);
    cr_assert(daemon_logged(&hearsayd, "To start with no worlds, delete hearsay.db-mark"));
    REQUIRE(unlink(path_of("%s-mark", database.text).text) == 0);
    struct peer *game = open_daemon(&hearsayd);
    expect(call(game, "worlds", "{}"), "{'worlds': []}");
    close_daemon(&hearsayd, game);
}

Test(startup, a_link_to_a_database_that_is_not_there)
{
    REQUIRE(unlink(database.text) == 0 && symlink("unmounted/worlds.db", database.text) == 0);
    cr_assert(daemon_try_start(&hearsayd) == 1);
    cr_assert(daemon_logged(&hearsayd, "cannot follow the symbolic link"));
}

Test(startup, a_socket_that_cannot_be_made_says_why)
{
    static const char *const cases[][3] = {{"--listen", "no/socket", "its folder does not exist"},
                                           {"--http", "no/socket", "its folder does not exist"},
                                           {"--listen", "hearsay.db/socket", "not a directory"},
                                           {"--listen", "hearsay.db", "not a socket"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct path address = path_of("unix:%s/%s", hearsayd.data.text, cases[i][1]);
        hearsayd.flags[0] = cases[i][0], hearsayd.flags[1] = address.text;
        cr_assert(daemon_try_start(&hearsayd) == 1 && daemon_logged(&hearsayd, cases[i][2]), "%s",
                  cases[i][2]);
    }
}

Test(startup, a_second_daemon_gets_neither_the_folder_nor_the_socket)
{
    daemon_start(&hearsayd);
    const char *program = BIN_DIR "/hearsayd";
    struct finished second = run_program((const char *[]){
        program, "--data", hearsayd.data.text, "--listen", "127.0.0.1:0", "--http=off", NULL});
    cr_assert(second.status == 1);
    expect_within(second.output, "another hearsayd is already using");
    second = run_program((const char *[]){program, "--data", scratch_folder().text, "--listen",
                                          hearsayd.unix_socket.text, "--http=off", NULL});
    cr_assert(second.status == 1);
    expect_within(second.output, "cannot listen");
    struct peer *game = peer_connect(hearsayd.unix_socket.text);
    expect_text(scenario_digests(game), digests);
    close_daemon(&hearsayd, game);
}

Test(startup, bad_flags_are_named_and_variables_stand_in_for_flags)
{
    static const char *const cases[][3] = {
        {"--lisen", "x", "did you mean --listen"},    {"--allow", NULL, "no option --allow"},
        {"-data", "x", "did you mean --data"},        {"--max-memory", "lots", "such as 512M"},
        {"--log-level", "loud", "one of debug|info"}, {"--max-worlds", NULL, "needs a value"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hearsayd.flags[0] = cases[i][0], hearsayd.flags[1] = cases[i][1];
        cr_assert(daemon_try_start(&hearsayd) == 2 && daemon_logged(&hearsayd, cases[i][2]));
    }
    hearsayd.flags[0] = "--http=off";
    setenv("HEARSAY_MAX_WORLDS", "2", 1);
    struct peer *game = open_daemon(&hearsayd);
    expect_error(try_call(game, "advance", "{'world': 'third', 't': 1}"), "overloaded", "world",
                 "--max-worlds");
    call(game, "advance", "{'t': 1}");
    close_daemon(&hearsayd, game);
}
