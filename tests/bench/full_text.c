#include "tests/bench/full_text.h"

#include "store/base/buffer.h"
#include "tests/support/peer.h"

#include <ctype.h>

static sqlite3_stmt *prepare(sqlite3 *index, const char *sql)
{
    sqlite3_stmt *statement;
    REQUIRE(sqlite3_prepare_v2(index, sql, -1, &statement, NULL) == SQLITE_OK);
    return statement;
}

sqlite3 *full_text_open(const json_t *lines)
{
    sqlite3 *index;
    REQUIRE(sqlite3_open(":memory:", &index) == SQLITE_OK);
    REQUIRE(sqlite3_exec(index,
                         "CREATE VIRTUAL TABLE lines USING fts5(npc, text, key UNINDEXED, "
                         "tokenize = 'porter unicode61'); BEGIN",
                         NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_stmt *insert = prepare(index, "INSERT INTO lines VALUES (?, ?, ?)");
    static const char *const columns[] = {"npc", "text", "key"};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        for (int column = 0; column < 3; column++)
            sqlite3_bind_text(insert, column + 1,
                              string_at(json_array_get(lines, i), columns[column]), -1, NULL);
        REQUIRE(sqlite3_step(insert) == SQLITE_DONE && sqlite3_reset(insert) == SQLITE_OK);
    }
    sqlite3_finalize(insert);
    REQUIRE(sqlite3_exec(index, "COMMIT", NULL, NULL, NULL) == SQLITE_OK);
    return index;
}

json_t *full_text_search(sqlite3 *index, const char *query, int limit)
{
    struct buffer match = {0};
    for (int size; *query; query += size + (size == 0)) {
        for (size = 0; isalnum((unsigned char)query[size]);)
            size++;
        if (size > 0)
            buffer_print(&match, "%s\"%.*s\"", match.size > 0 ? " OR " : "", size, query);
    }
    sqlite3_stmt *select =
        prepare(index, "SELECT key FROM lines WHERE lines MATCH ? ORDER BY rank LIMIT ?");
    sqlite3_bind_text(select, 1, buffer_text(&match).data, (int)match.size, NULL);
    sqlite3_bind_int(select, 2, limit);
    json_t *keys = json_array();
    while (sqlite3_step(select) == SQLITE_ROW)
        json_array_append_new(keys, json_string((const char *)sqlite3_column_text(select, 0)));
    REQUIRE(sqlite3_finalize(select) == SQLITE_OK);
    buffer_close(&match);
    return keys;
}
