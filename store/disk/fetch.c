#include "store/disk/fetch.h"

#include "store/disk/mind_row.h"
#include "store/names/spelling.h"

// What SQLite spends on a row besides its bytes.
#define ROW_OVERHEAD 256

#define PAGE_OF(columns)                                                                           \
    "SELECT " columns " FROM minds AS mind WHERE world = ?1 AND id > ?2 AND generation ="          \
    " (SELECT generation FROM minds WHERE world = ?1 AND id = mind.id"                             \
    "  AND spans_have(?3, generation) ORDER BY generation DESC) ORDER BY id"

struct paging {
    const struct page_request *request;
    struct row_page *page;
    size_t bytes;
};

static bool mentions_any(struct text bytes, struct text mentions)
{
    for (struct text each; spelling_take(&mentions, &each);) {
        if (text_contains(bytes, each))
            return true;
    }
    return false;
}

static enum row_outcome take_row(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct paging *paging = context;
    const struct page_request *request = paging->request;
    struct row_page *page = paging->page;
    struct stored_row *row = mind_row_read(columns, request->is_whole);
    struct text bytes = {row->bytes, row->id_size + row->head_size + row->mind_size};
    page->last_id.size = 0;
    buffer_add(&page->last_id, stored_row_id(row));
    if (request->mentions.size == 0 || row->is_damaged || mentions_any(bytes, request->mentions))
        STAILQ_INSERT_TAIL(&page->rows, row, in_order);
    else
        heap_free(NULL, row);
    paging->bytes += bytes.size + ROW_OVERHEAD;
    page->is_last = paging->bytes < request->bytes;
    return page->is_last ? ROW_TAKEN : ROW_ENOUGH;
}

// Returns how much it read.
static size_t read_page(sqlite3 *db, struct view view, const struct page_request *request,
                        struct row_page *page, struct fault *fault)
{
    struct paging paging = {request, page};
    STAILQ_INIT(&page->rows);
    page->is_last = true;
    page->has_failed = !sql_each(
        db, request->is_whole ? PAGE_OF(MIND_ROW_COLUMNS) : PAGE_OF(MIND_ROW_HEAD_COLUMNS),
        SQL_VALUES({view.world}, {.bytes = request->after}, {.bytes = view.spans}), take_row,
        &paging, fault);
    return paging.bytes;
}

void fetch_page(sqlite3 *db, struct view view, const struct page_request *request,
                struct row_page *page, struct fault *fault)
{
    read_page(db, view, request, page, fault);
}

struct change *fetch_checkpoint_from(sqlite3_stmt *columns)
{
    struct buffer body = {0};
    buffer_add(&body, sql_bytes(columns, 7));
    size_t head_size = body.size;
    buffer_add(&body, sql_bytes(columns, 1));
    struct change *row = change_new(CHANGE_CHECKPOINT, sql_bytes(columns, 0), buffer_text(&body));
    buffer_close(&body);
    row->head_size = head_size;
    row->checksum = (uint64_t)sqlite3_column_int64(columns, 2);
    row->generation = sqlite3_column_int64(columns, 3);
    row->base = sqlite3_column_int64(columns, 4);
    row->batch = sqlite3_column_int64(columns, 5);
    row->mind_sum = (uint64_t)sqlite3_column_int64(columns, 6);
    return row;
}

static enum row_outcome take_checkpoint(sqlite3_stmt *columns, void *fetched, struct fault *fault)
{
    (void)fault;
    ((struct fetched *)fetched)->row = fetch_checkpoint_from(columns);
    return ROW_ENOUGH;
}

static void check_minds(sqlite3 *db, int64_t world, size_t *bytes, struct fetched *fetched)
{
    struct row_page page = {0};
    size_t read = read_page(db, (struct view){world, change_head(fetched->row)},
                            &(struct page_request){text_of(""), .is_whole = true, .bytes = *bytes},
                            &page, &fetched->fault);
    *bytes -= read < *bytes ? read : *bytes;
    fetched->failed = page.has_failed;
    uint64_t sum = 0;
    const struct stored_row *row;
    STAILQ_FOREACH (row, &page.rows, in_order) {
        sum ^= row->checksum;
        // A larger world is served without the minds that are damaged.
        if (row->is_damaged && page.is_last)
            fetched->damage = "a mind fails its checks";
    }
    if (!fetched->damage && page.is_last && sum != fetched->row->mind_sum)
        fetched->damage = "minds are missing from the checkpoint";
    row_page_close(&page);
}

void fetch_checkpoint(sqlite3 *db, int64_t world, struct text name, size_t *checked_bytes,
                      struct fetched *fetched)
{
    fetched->row = NULL;
    fetched->damage = NULL;
    fetched->failed = !sql_each(
        db, "SELECT " FETCH_CHECKPOINT_COLUMNS " FROM checkpoints WHERE world = ?1 AND name = ?2",
        SQL_VALUES({world}, {.bytes = name}), take_checkpoint, fetched, &fetched->fault);
    if (fetched->row && *checked_bytes > 0)
        check_minds(db, world, checked_bytes, fetched);
}
