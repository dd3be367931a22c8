#include "store/disk/name_list.h"

#include "store/base/heap.h"
#include "store/base/number.h"

#include <stdlib.h>

// A change's body is an array of these, after a head of one if the list starts afresh.
struct entry {
    int64_t hash, is_named;
};

static void empty(struct name_changes *changes)
{
    keymap_close(&changes->hashes);
    buffer_close(&changes->is_named);
    *changes = (struct name_changes){0};
}

void name_list_close(struct name_list *list)
{
    empty(&list->recent);
    empty(&list->posted);
}

static void note(struct name_changes *changes, uint64_t hash, bool is_named)
{
    if (changes->is_named.size == 0)
        changes->hashes = keymap_of(0);
    uint32_t place = keymap_add(&changes->hashes, hash);
    if (place == changes->is_named.size)
        buffer_add(&changes->is_named, (struct text){"", 1});
    changes->is_named.data[place] = is_named;
}

void name_list_note(struct name_list *list, uint64_t hash, bool is_named)
{
    note(&list->recent, hash, is_named);
}

void name_list_start_afresh(struct name_list *list)
{
    name_list_close(list);
    list->recent.starts_afresh = true;
}

static bool knows(const struct name_changes *changes, uint64_t hash, bool *is_named)
{
    uint32_t place =
        changes->is_named.size > 0 ? keymap_find(&changes->hashes, hash) : KEYMAP_ABSENT;
    *is_named = place != KEYMAP_ABSENT && changes->is_named.data[place];
    return place != KEYMAP_ABSENT || changes->starts_afresh;
}

bool name_list_knows(const struct name_list *list, uint64_t hash, bool *is_named)
{
    return knows(&list->recent, hash, is_named) || knows(&list->posted, hash, is_named);
}

struct change *name_list_take(struct name_list *list)
{
    struct name_changes *recent = &list->recent;
    if (recent->is_named.size == 0 && !recent->starts_afresh)
        return NULL;
    struct buffer body = {0};
    if (recent->starts_afresh)
        BUFFER_PUSH(&body, (struct entry){0});
    size_t head_size = body.size;
    bool is_first = list->posted.is_named.size == 0 && !list->posted.starts_afresh;
    for (uint32_t i = 0; i < recent->is_named.size; i++) {
        struct entry entry = {(int64_t)recent->hashes.keys[i], recent->is_named.data[i]};
        BUFFER_PUSH(&body, entry);
        if (!is_first)
            note(&list->posted, recent->hashes.keys[i], entry.is_named);
    }
    if (is_first)
        list->posted = *recent;
    else
        empty(recent);
    *recent = (struct name_changes){0};
    struct change *change = change_new(CHANGE_NAMES, text_of(""), buffer_text(&body));
    change->head_size = head_size;
    buffer_close(&body);
    return change;
}

void name_list_committed(struct name_list *list, uint64_t row_number)
{
    if (row_number >= list->row_number)
        empty(&list->posted);
}

static int by_hash(const void *a, const void *b)
{
    return ORDER(((const struct entry *)a)->hash, ((const struct entry *)b)->hash);
}

// In order, so that each page of the table is touched once.
bool name_list_write(sqlite3 *db, const struct change *change, struct fault *fault)
{
    struct buffer sorted = {0};
    buffer_add(&sorted, change_tail(change));
    struct entry *entries = BUFFER_ITEMS(&sorted, struct entry);
    size_t count = BUFFER_COUNT(&sorted, struct entry);
    if (count > 0)
        qsort(entries, count, sizeof *entries, by_hash);
    sqlite3_stmt *insert = NULL;
    bool sound = (change->head_size == 0 || sql_do(db, "DELETE FROM names WHERE world = ?1",
                                                   SQL_VALUES({change->world}), fault)) &&
                 (sqlite3_prepare_v2(db, "INSERT OR IGNORE INTO names VALUES (?1, ?2)", -1, &insert,
                                     NULL) == SQLITE_OK ||
                  sql_fault(db, fault));
    for (size_t i = 0; sound && i < count; i++) {
        struct sql_values values = SQL_VALUES({change->world}, {entries[i].hash});
        sound = entries[i].is_named
                    ? sql_step_each(insert, values, NULL, NULL, fault)
                    : sql_do(db, "DELETE FROM names WHERE world = ?1 AND hash = ?2", values, fault);
    }
    sqlite3_finalize(insert);
    buffer_close(&sorted);
    return sound;
}
