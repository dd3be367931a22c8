#include "store/disk/reader.h"

#include "store/disk/mind_row.h"
#include "store/disk/spans.h"
#include "store/engine/rows.h"

#include <pthread.h>

// The loop decodes what comes back in one turn.
#define BYTES_A_LIST ((size_t)256 << 10)
// Whatever needed the rows asks again at once.
#define PAUSE_AFTER_FAILURE_MS 20

enum statement {
    GET_HEAD,
    GET_WHOLE,
    GET_NAME,
    STATEMENT_COUNT,
};

#define ROW_OF(columns)                                                                            \
    "SELECT " columns " FROM minds WHERE world = ?1 AND id = ?2 AND spans_have(?3, generation)"    \
    " ORDER BY generation DESC"

static const char *const statement_texts[STATEMENT_COUNT] = {
    [GET_HEAD] = ROW_OF(MIND_ROW_HEAD_COLUMNS),
    [GET_WHOLE] = ROW_OF(MIND_ROW_COLUMNS),
    [GET_NAME] = "SELECT 1 FROM names WHERE world = ?1 AND hash = ?2",
};

struct reader {
    const struct database *database;
    sqlite3 *db; // NULL until it is needed
    sqlite3_stmt *statements[STATEMENT_COUNT];
    pthread_mutex_t lock;
    bool shares_transaction;
};

struct reader *reader_new(const struct database *database)
{
    struct reader *reader = heap_zeroed(NULL, sizeof *reader);
    reader->database = database;
    pthread_mutex_init(&reader->lock, NULL);
    return reader;
}

static void close_connection(struct reader *reader)
{
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(reader->statements[i]);
        reader->statements[i] = NULL;
    }
    if (!database_is_in_memory(reader->database))
        sqlite3_close(reader->db);
    reader->db = NULL;
}

static bool open_connection(struct reader *reader, struct fault *fault)
{
    if (reader->db)
        return true;
    bool sound = database_connect(reader->database, &reader->db, fault);
    for (size_t i = 0; sound && i < STATEMENT_COUNT; i++)
        sound = sqlite3_prepare_v2(reader->db, statement_texts[i], -1, &reader->statements[i],
                                   NULL) == SQLITE_OK ||
                sql_fault(reader->db, fault);
    if (!sound)
        close_connection(reader);
    return sound;
}

void reader_free(struct reader *reader)
{
    if (!reader)
        return;
    close_connection(reader);
    pthread_mutex_destroy(&reader->lock);
    heap_free(NULL, reader);
}

void reader_suspend(struct reader *reader)
{
    pthread_mutex_lock(&reader->lock);
    close_connection(reader);
}

void reader_resume(struct reader *reader)
{
    pthread_mutex_unlock(&reader->lock);
}

static enum row_outcome take_row(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct row_request *request = context;
    request->row = mind_row_read(columns, request->is_whole);
    return ROW_ENOUGH;
}

static bool join_transaction(const struct reader *reader, struct fault *fault)
{
    return !reader->shares_transaction || !sqlite3_get_autocommit(reader->db) ||
           sql_run(reader->db, "BEGIN", fault);
}

void reader_begin_run(struct reader *reader)
{
    reader->shares_transaction = true;
}

void reader_end_run(struct reader *reader)
{
    if (reader->shares_transaction && reader->db && !sqlite3_get_autocommit(reader->db))
        sqlite3_exec(reader->db, "ROLLBACK", NULL, NULL, NULL);
    reader->shares_transaction = false;
}

static void get(struct reader *reader, struct view view, struct row_request *request)
{
    struct fault fault;
    request->was_read = true;
    request->has_failed =
        !open_connection(reader, &fault) || !join_transaction(reader, &fault) ||
        !sql_step_each(reader->statements[request->is_whole ? GET_WHOLE : GET_HEAD],
                       SQL_VALUES({view.world}, {.bytes = request->spelt}, {.bytes = view.spans}),
                       take_row, request, &fault);
    request->is_damaged = request->has_failed && reader->db && fault.kind == FAULT_DAMAGED;
}

void reader_get(struct reader *reader, struct view view, struct row_request *request)
{
    pthread_mutex_lock(&reader->lock);
    get(reader, view, request);
    pthread_mutex_unlock(&reader->lock);
}

static enum row_outcome note_found(sqlite3_stmt *columns, void *found, struct fault *fault)
{
    (void)columns, (void)fault;
    *(bool *)found = true;
    return ROW_ENOUGH;
}

bool reader_has_name(struct reader *reader, int64_t world, uint64_t hash)
{
    struct fault fault;
    bool found = false;
    pthread_mutex_lock(&reader->lock);
    bool was_read = open_connection(reader, &fault) &&
                    sql_step_each(reader->statements[GET_NAME],
                                  SQL_VALUES({world}, {(int64_t)hash}), note_found, &found, &fault);
    pthread_mutex_unlock(&reader->lock);
    return found || !was_read;
}

static void prepare(const struct reading_list *list, struct stored_row *row)
{
    if (row && !row->is_damaged && row->mind_size >= ROW_LARGE_BYTES)
        row_make_long_texts(list->seed, stored_row_mind(row), &row->long_texts);
}

void reader_run(struct reader *reader, struct reading_list *list)
{
    struct view view = {list->world, buffer_text(&list->spans)};
    struct fault *fault = &list->page_fault;
    pthread_mutex_lock(&reader->lock);
    if (list->row_count > 1)
        reader_begin_run(reader);
    size_t bytes = 0;
    for (uint32_t i = 0; i < list->row_count && bytes < BYTES_A_LIST; i++) {
        get(reader, view, &list->rows[i]);
        bytes += list->rows[i].row ? list->rows[i].row->mind_size : 0;
    }
    reader_end_run(reader);
    list->page.has_failed = list->scan && !open_connection(reader, fault);
    if (list->scan && reader->db)
        fetch_page(reader->db, view, &list->request, &list->page, fault);
    pthread_mutex_unlock(&reader->lock);
    for (uint32_t i = 0; i < list->row_count; i++)
        prepare(list, list->rows[i].row);
    struct stored_row *row;
    STAILQ_FOREACH (row, &list->page.rows, in_order)
        prepare(list, row);
    if (list->page.has_failed)
        sqlite3_sleep(PAUSE_AFTER_FAILURE_MS);
}

void reading_list_close(struct reading_list *list)
{
    for (uint32_t i = 0; i < list->row_count; i++)
        row_free(list->rows[i].row);
    heap_free(NULL, list->rows);
    row_page_close(&list->page);
    buffer_close(&list->spans);
    buffer_free_blocks(&list->texts);
    buffer_close(&list->texts);
    list->rows = NULL;
    list->row_count = 0;
}
