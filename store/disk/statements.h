// The SQL for each kind of change. It blocks on the disk.
#pragma once

#include "store/disk/commit.h"
#include "store/disk/sql.h"

#define STATEMENTS_MAX 16

// Set `db`, and zero the rest.
struct statements {
    sqlite3 *db;
    sqlite3_stmt *prepared[STATEMENTS_MAX];
};

// Inside a transaction.
bool statements_write(struct statements *statements, const struct change *change,
                      struct fault *fault);

// It can be used again, with any connection.
void statements_close(struct statements *statements);
