// Rows that go bad on disk: under a running daemon, which mends them, and under a stopped one.
#include "tests/support/scenario.h"
#include "tests/unit/data_folder.h"

#include <inttypes.h>

#define SPOIL "SET body = CAST(x'fe' || substr(body, 2) AS BLOB)"
#define IDLE "CAST('idle' AS BLOB)"
#define LATEST "world = 1 AND name = x''"

static const char *saved_digest, *digest, *other_digest;

// World 1 has a save, a checkpoint that shares the row of "idle" with it, and a journal.
static void fill(void)
{
    data_folder_open();
    ok("do", "'actor': 'idle', 'task': 'doze'");
    does("'task': 'bake'");
    saved_digest = digest_of(game, "default");
    ok("save", "'name': 's'");
    does("'task': 'sweep'");
    ok("do", "'world': 'other', 'actor': 'bob', 'task': 'fish', 'witnesses': 'eve'");
    ok("checkpoint", "");
    ok("backup", "'name': 'nightly'");
    does("'task': 'sing'");
    ok("sync", "");
    does("'task': 'rest'");
    ok("sync", "");
    digest = digest_of(game, "default");
    other_digest = digest_of(game, "other");
}

TestSuite(damage, .init = fill, .fini = fixture_close);

static void spoil(const char *statements)
{
    struct fault fault;
    cr_assert(sql_run(rig.store->database.db, statements, &fault), "%s", fault.message);
    cr_assert(sqlite3_changes(rig.store->database.db) > 0, "%s changed nothing", statements);
}

static void start_afresh(void)
{
    fixture_close();
    fill();
}

static void restore(const char *name)
{
    size_t size;
    char *bytes = read_file(in_data_folder(name).text, &size);
    data_folder = scratch_folder();
    write_file(in_data_folder("hearsay.db").text, bytes, size);
    free(bytes);
    data_folder_reopen();
}

static void expect_all_whole(void)
{
    expect_text(digest_of(game, "default"), digest);
    expect_text(digest_of(game, "other"), other_digest);
    ok("load", "'name': 's'");
    expect_text(digest_of(game, "default"), saved_digest);
}

static void expect_both_files_whole_after_a_backup(void)
{
    ok("backup", "'name': 'nightly'");
    cr_assert(file_size(in_data_folder("backups/nightly.db.damaged").text) < 0);
    data_folder_reopen();
    expect_all_whole();
    restore("backups/nightly.db");
    expect_all_whole();
}

// Each stops the world from starting, and none touches the save's own rows.
static const char *const live_damage[] = {
    "UPDATE minds " SPOIL " WHERE world = 1 AND generation = 2",
    "DELETE FROM minds WHERE world = 1 AND generation = 2",
    "UPDATE checkpoints " SPOIL " WHERE " LATEST,
    "UPDATE checkpoints SET first_batch = 100 WHERE " LATEST,
    "UPDATE checkpoints SET generation = 1 WHERE " LATEST,
    "UPDATE checkpoints SET base = 2 WHERE " LATEST,
    "DELETE FROM checkpoints WHERE " LATEST,
    "UPDATE journal " SPOIL,
    "DELETE FROM journal WHERE rowid = (SELECT max(rowid) FROM journal)",
    "UPDATE worlds SET next_batch = 1 WHERE id = 1",
};

Test(damage, a_backup_first_writes_again_whatever_memory_still_has)
{
    static const char *const more[] = {
        "UPDATE minds " SPOIL " WHERE id = " IDLE,
        "UPDATE minds SET checksum = 1 WHERE id = " IDLE,
        "UPDATE minds SET format = 99 WHERE id = " IDLE,
        "UPDATE journal SET model = 99",
        "UPDATE worlds SET name = x'41' WHERE id = 1",
    };
    for (size_t i = 0; i < COUNT_OF(live_damage) + COUNT_OF(more); i++, start_afresh()) {
        spoil(i < COUNT_OF(more) ? more[i] : live_damage[i - COUNT_OF(more)]);
        expect_both_files_whole_after_a_backup();
    }
}

// The first "idle" in a page is a key, which no SQL can change in the table or the index alone.
static void spoil_key_in(const char *tree)
{
    sqlite3 *db = rig.store->database.db;
    int64_t page;
    sql_integer(db, path_of("SELECT rootpage FROM sqlite_master WHERE name = '%s'", tree).text,
                &page, NULL);
    sql_run(db, "PRAGMA wal_checkpoint(TRUNCATE)", NULL);
    size_t size;
    char *bytes = read_file(in_data_folder("hearsay.db").text, &size);
    *(char *)memmem(bytes + (page - 1) * 8192, 8192, "idle", 4) = 'j';
    write_file(in_data_folder("hearsay.db").text, bytes, size);
    free(bytes);
}

Test(damage, a_damaged_index_is_made_again)
{
    spoil_key_in("sqlite_autoindex_minds_1");
    expect_both_files_whole_after_a_backup();
    start_afresh();
    spoil_key_in("sqlite_autoindex_minds_1");
    data_folder_reopen();
    expect_all_whole();
}

Test(damage, a_damaged_key_stops_only_its_own_world)
{
    spoil_key_in("minds");
    data_folder_reopen();
    expect(ok("status", ""), "{'damaged_worlds': 1}");
    expect_text(digest_of(game, "other"), other_digest);
}

Test(damage, a_save_that_memory_cannot_mend_keeps_the_older_backup)
{
    spoil("UPDATE minds " SPOIL " WHERE world = 1 AND generation = 1 AND id != " IDLE);
    expect_error(attempt("backup", "'name': 'nightly'"), "storage_failed", NULL,
                 "in the world \"default\", the save \"s\" cannot be read");
    cr_assert(!file_holds("backups/nightly.db", "sing"));
    ok("unsave", "'name': 's'");
    ok("backup", "'name': 'nightly'");
    restore("backups/nightly.db");
    expect_text(digest_of(game, "default"), digest);
}

Test(damage, a_damaged_save_does_not_stop_its_world)
{
    spoil("UPDATE checkpoints " SPOIL " WHERE name != x''");
    data_folder_reopen();
    expect_text(digest_of(game, "default"), digest);
    expect_error(attempt("load", "'name': 's'"), "conflict", "name", "a save fails its checks");
}

Test(damage, an_erasure_leaves_nothing_in_a_damaged_row_and_has_the_rest_mended)
{
    ok("save", "'name': 's', 'world': 'other'");
    ok("checkpoint", "");
    spoil("UPDATE minds " SPOIL " WHERE id = " IDLE ";"
          "UPDATE minds SET body = CAST(replace(body, 'bob', 'bib') AS BLOB) WHERE world = 2");
    ok("erase", "'id': 'bob', 'world': 'other'");
    cr_assert(!file_holds("hearsay.db", "bib") && !file_holds("hearsay.db", "bob"));
    other_digest = digest_of(game, "other");
    while (rig_step(&rig))
        continue;
    data_folder_reopen();
    expect_all_whole();
}

static enum row_outcome add_row(sqlite3_stmt *row, void *rows, struct fault *fault)
{
    (void)fault;
    for (int i = 0; i < sqlite3_column_count(row); i++)
        buffer_add(rows, sql_bytes(row, i));
    return ROW_TAKEN;
}

static uint64_t hash_of_first_world(void)
{
    static const char *const queries[] = {"SELECT * FROM worlds WHERE id = 1",
                                          "SELECT * FROM journal WHERE world = 1 ORDER BY 2",
                                          "SELECT * FROM checkpoints WHERE world = 1 ORDER BY 2",
                                          "SELECT * FROM minds WHERE world = 1 ORDER BY 2, 3"};
    struct buffer rows = {0};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        cr_assert(
            sql_each(rig.store->database.db, queries[i], SQL_NO_VALUES, add_row, &rows, NULL));
    uint64_t hash = checksum_of(buffer_text(&rows), text_of(""), 0, 0);
    buffer_close(&rows);
    return hash;
}

Test(damage, a_damaged_world_is_refused_and_kept_as_it_is_while_the_others_go_on)
{
    for (size_t i = 0; i < COUNT_OF(live_damage); i++, start_afresh()) {
        spoil(path_of("%s; INSERT INTO sweeps VALUES (1, x'')", live_damage[i]).text);
        uint64_t rows = hash_of_first_world();
        data_folder_reopen();
        expect(ok("status", ""), "{'state': 'ready', 'worlds': 2, 'damaged_worlds': 1}");
        expect_error(attempt("recall", "'npc': 'ann'"), "storage_failed", "world", "not served");
        expect_error(attempt("erase", "'id': 'ann'"), "storage_failed", "world", "`drop` it");
        expect_error(attempt("hello", "'timeline': 0"), "storage_failed", "world", "not served");
        expect_error(attempt("load", "'name': 'no', 'seq': 1"), "not_found", "name", "no save");
        expect_error(attempt("save", "'name': 's', 'seq': 2"), "storage_failed", "world", "");
        expect_error(attempt("load", "'name': 's', 'seq': 3"), "storage_failed", NULL, "resend");

        expect_text(digest_of(game, "other"), other_digest);
        ok("erase", "'id': 'eve', 'world': 'other'");
        ok("do", "'world': 'other', 'actor': 'bob', 'task': 'row'");
        ok("checkpoint", "");
        other_digest = digest_of(game, "other");
        expect_error(attempt("backup", "'name': 'nightly'"), "storage_failed", NULL,
                     "backups/nightly.db.damaged");
        cr_assert(file_holds("backups/nightly.db", "eve"));
        cr_assert(hash_of_first_world() == rows, "after %s", live_damage[i]);
        restore("backups/nightly.db.damaged");
        expect_text(digest_of(game, "other"), other_digest);
    }
}

Test(damage, a_load_or_a_drop_ends_it_and_outlasts_a_crash)
{
    for (size_t i = 0; i < 2 * COUNT_OF(live_damage); i++, start_afresh()) {
        bool loads = i % 2;
        spoil(live_damage[i / 2]);
        data_folder_reopen();
        expect(ok("saves", ""), "{'saves': [{'name': 's'}]}");
        json_t *answer = loads ? ok("load", "'name': 's'") : ok("drop", "'world': 'default'");
        cr_assert(integer_at(answer, "timeline") > 0);
        cr_assert(loads == !strcmp(digest_of(game, "default"), saved_digest));
        does("'task': 'wake'");
        digest = digest_of(game, "default");
        rig_commit(&rig);
        data_folder_reopen();
        expect(ok("status", ""), "{'damaged_worlds': 0, 'damage': []}");
        expect_text(digest_of(game, "default"), digest);
        ok("backup", "'name': 'nightly'");
    }
}

Test(damage, a_save_that_was_replayed_before_the_damage_is_not_written)
{
    ok("save", "'name': 'late'");
    does("'task': 'last'");
    rig_commit(&rig);
    spoil("UPDATE journal " SPOIL " WHERE rowid = (SELECT max(rowid) FROM journal)");
    uint64_t rows = hash_of_first_world();
    data_folder_reopen();
    ok("checkpoint", "");
    cr_assert(hash_of_first_world() == rows);
}

Test(damage, no_sound_database_is_taken_for_damaged)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        fixture_close();
        data_folder_open();
        struct scenario scenario = scenario_of(seed, 12);
        scenario.upheaval = true;
        for (int64_t writes = 150; writes <= 900; writes += 150) {
            scenario_stream(&scenario, game, writes);
            ok("backup", "'name': 'b'");
            cr_assert(rig.service->backup.tries == 0, "seed %" PRIu64, seed);
        }
    }
}
