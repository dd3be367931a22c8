// A store's worlds, by name and by row.
#pragma once

#include "store/disk/stored_world.h"

struct stored_world_ref {
    struct stored_world *stored;
};

// Zero it to start. It does not own the worlds.
struct world_table {
    struct stored_world_ref *by_name, *by_row;
    uint32_t count, capacity;
};

void world_table_close(struct world_table *table);
void world_table_add(struct world_table *table, struct stored_world *stored);
void world_table_remove(struct world_table *table, const struct stored_world *stored);
struct stored_world *world_table_named(const struct world_table *table, struct text name);
struct stored_world *world_table_at(const struct world_table *table, int64_t row);
