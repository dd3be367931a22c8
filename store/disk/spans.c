#include "store/disk/spans.h"

#include <endian.h>

// A span is its first and its last generation.
#define BOUND_BYTES sizeof(uint64_t)

static int64_t bound_at(struct text spans, size_t place)
{
    uint64_t bound;
    memcpy(&bound, spans.data + place * BOUND_BYTES, sizeof bound);
    return (int64_t)le64toh(bound);
}

static void add_bound(struct buffer *spans, int64_t generation)
{
    uint64_t bound = htole64((uint64_t)generation);
    BUFFER_PUSH(spans, bound);
}

size_t spans_count(struct text spans)
{
    return spans.size / (2 * BOUND_BYTES);
}

bool spans_have(struct text spans, int64_t generation)
{
    for (size_t i = spans_count(spans); i-- > 0;) {
        if (generation >= bound_at(spans, 2 * i))
            return generation <= bound_at(spans, 2 * i + 1);
    }
    return false;
}

int64_t spans_last_start(struct text spans)
{
    return spans_count(spans) > 0 ? bound_at(spans, 2 * spans_count(spans) - 2) : 0;
}

void spans_end(struct buffer *spans, int64_t last)
{
    spans->size -= BOUND_BYTES;
    add_bound(spans, last);
}

void spans_open(struct buffer *spans, int64_t first)
{
    size_t count = spans_count(buffer_text(spans));
    if (count == 0 || bound_at(buffer_text(spans), 2 * count - 1) != first - 1) {
        add_bound(spans, first);
        add_bound(spans, first);
    }
    spans_end(spans, INT64_MAX);
}

static void have_in_sql(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    const char *bytes = sqlite3_value_blob(values[0]);
    struct text spans = {bytes, (size_t)sqlite3_value_bytes(values[0])};
    sqlite3_result_int(context, spans_have(spans, sqlite3_value_int64(values[1])));
}

bool spans_teach(sqlite3 *db, struct fault *fault)
{
    return sqlite3_create_function(db, "spans_have", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                                   have_in_sql, NULL, NULL) == SQLITE_OK ||
           sql_fault(db, fault);
}
