#include "store/disk/schema.h"

#include "store/base/number.h"
#include "store/disk/migration.h"

#include <inttypes.h>
#include <stdio.h>

// Once a format is released its step never changes: add another.
static const char *const steps[] = {
    "CREATE TABLE ledger (lineage INTEGER NOT NULL, commits INTEGER NOT NULL);"
    "INSERT INTO ledger VALUES (random(), 0);"
    "CREATE TABLE worlds (id INTEGER PRIMARY KEY, name BLOB NOT NULL UNIQUE,"
    "  next_batch INTEGER NOT NULL);"
    "CREATE TABLE journal (world INTEGER NOT NULL REFERENCES worlds, batch INTEGER NOT NULL,"
    "  format INTEGER NOT NULL, model INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  body BLOB NOT NULL, PRIMARY KEY (world, batch));"
    "CREATE TABLE checkpoints (world INTEGER NOT NULL REFERENCES worlds, name BLOB NOT NULL,"
    "  generation INTEGER NOT NULL, base INTEGER NOT NULL, first_batch INTEGER NOT NULL,"
    "  mind_sum INTEGER NOT NULL, format INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  body BLOB NOT NULL, PRIMARY KEY (world, name));"
    "CREATE INDEX checkpoints_in_order ON checkpoints (world, generation, base);"
    "CREATE TABLE sweeps (world INTEGER PRIMARY KEY REFERENCES worlds, after BLOB NOT NULL);"
    "CREATE TABLE erasures (world INTEGER NOT NULL REFERENCES worlds, id BLOB NOT NULL,"
    "  generation INTEGER NOT NULL);"
    "CREATE TABLE minds (world INTEGER NOT NULL REFERENCES worlds, id BLOB NOT NULL,"
    "  generation INTEGER NOT NULL, format INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  body BLOB NOT NULL, PRIMARY KEY (world, id, generation));",
    "ALTER TABLE worlds ADD COLUMN last_generation INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE checkpoints RENAME TO format_1_checkpoints;"
    "ALTER TABLE minds RENAME TO format_1_minds;"
    "DROP INDEX checkpoints_in_order;"
    "CREATE TABLE checkpoints (world INTEGER NOT NULL REFERENCES worlds, name BLOB NOT NULL,"
    "  generation INTEGER NOT NULL, base INTEGER NOT NULL, first_batch INTEGER NOT NULL,"
    "  mind_sum INTEGER NOT NULL, format INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  spans BLOB NOT NULL, body BLOB NOT NULL, PRIMARY KEY (world, name));"
    "CREATE INDEX checkpoints_in_order ON checkpoints (world, generation);"
    "CREATE TABLE minds (world INTEGER NOT NULL REFERENCES worlds, id BLOB NOT NULL,"
    "  generation INTEGER NOT NULL, day INTEGER NOT NULL, format INTEGER NOT NULL,"
    "  checksum INTEGER NOT NULL, head_checksum INTEGER NOT NULL, head BLOB NOT NULL,"
    "  body BLOB NOT NULL, PRIMARY KEY (world, id, generation));"
    "CREATE TABLE names (world INTEGER NOT NULL, hash INTEGER NOT NULL,"
    "  PRIMARY KEY (world, hash)) WITHOUT ROWID;",
};

static bool follow_step(sqlite3 *db, int64_t format, struct fault *fault)
{
    return format != 2 || migration_to_format_2(db, fault);
}

const struct migrations schema_migrations = {steps, COUNT_OF(steps), follow_step};

bool schema_migrate(sqlite3 *db, const struct migrations *migrations, struct fault *fault)
{
    int64_t version;
    if (!sql_integer(db, "PRAGMA user_version", &version, fault))
        return false;
    if (version >= migrations->count)
        return true;
    char finish[128];
    snprintf(finish, sizeof finish,
             "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64 "; COMMIT",
             SCHEMA_APPLICATION_ID, migrations->count);
    bool done = sql_run(db, "BEGIN IMMEDIATE", fault);
    for (; done && version < migrations->count; version++)
        done = sql_run(db, migrations->steps[version], fault) &&
               (!migrations->follow_step || migrations->follow_step(db, version + 1, fault));
    if (done && sql_run(db, finish, fault))
        return true;
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
