// The database's tables, and the way from each older format to this one. See docs/storage.md.
#pragma once

#include "store/disk/sql.h"

#define SCHEMA_APPLICATION_ID 0x48534159 // "HSAY"

// Step N takes format N to format N + 1, so the format's version is the number of steps.
struct migrations {
    const char *const *steps;
    int64_t count;
    bool (*follow_step)(sqlite3 *db, int64_t format, struct fault *fault); // may be NULL
};

extern const struct migrations schema_migrations;

// Runs the steps that the database lacks, all in one transaction.
bool schema_migrate(sqlite3 *db, const struct migrations *migrations, struct fault *fault);
