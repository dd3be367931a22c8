#include "store/disk/world_table.h"

struct key {
    struct text name; // no data to go by the row
    int64_t row;
};

static int compare(const struct stored_world *stored, struct key key)
{
    return key.name.data ? text_compare(stored->name, key.name) : ORDER(stored->row, key.row);
}

// Where it is, or would go. `*found` is NULL if it is not there.
static uint32_t place_of(const struct world_table *table, struct key key,
                         struct stored_world **found)
{
    const struct stored_world_ref *list = key.name.data ? table->by_name : table->by_row;
    uint32_t place;
    BISECT(place, table->count, compare(list[place].stored, key) < 0);
    *found =
        place < table->count && compare(list[place].stored, key) == 0 ? list[place].stored : NULL;
    return place;
}

void world_table_close(struct world_table *table)
{
    heap_free(NULL, table->by_name);
    heap_free(NULL, table->by_row);
}

void world_table_add(struct world_table *table, struct stored_world *stored)
{
    if (table->count == table->capacity) {
        HEAP_RESERVE(NULL, table->by_name, table->capacity, table->count + 1);
        table->by_row = heap_resize(NULL, table->by_row, table->capacity * sizeof *table->by_row);
    }
    struct stored_world *found;
    uint32_t named = place_of(table, (struct key){stored->name}, &found);
    uint32_t numbered = place_of(table, (struct key){.row = stored->row}, &found);
    array_open_gap(table->by_name, &(uint32_t){table->count}, named, sizeof *table->by_name);
    array_open_gap(table->by_row, &table->count, numbered, sizeof *table->by_row);
    table->by_name[named].stored = table->by_row[numbered].stored = stored;
}

void world_table_remove(struct world_table *table, const struct stored_world *stored)
{
    struct stored_world *found;
    uint32_t named = place_of(table, (struct key){stored->name}, &found);
    uint32_t numbered = place_of(table, (struct key){.row = stored->row}, &found);
    array_close_gap(table->by_name, &(uint32_t){table->count}, named, sizeof *table->by_name);
    array_close_gap(table->by_row, &table->count, numbered, sizeof *table->by_row);
}

struct stored_world *world_table_named(const struct world_table *table, struct text name)
{
    struct stored_world *found;
    place_of(table, (struct key){name.data ? name : text_of("")}, &found);
    return found;
}

struct stored_world *world_table_at(const struct world_table *table, int64_t row)
{
    struct stored_world *found;
    place_of(table, (struct key){.row = row}, &found);
    return found;
}
