// Brings an entity's row into memory, and takes the entity out again. Neither changes anything
// that the world remembers.
#pragma once

#include "store/mind/mind.h"

// As it has been read. It owns its bytes: the id, then the head, then the mind.
struct stored_row {
    STAILQ_ENTRY(stored_row) in_order;
    int64_t generation, day;
    uint64_t checksum;
    bool is_whole; // false: the mind was not read
    bool is_damaged;
    struct buffer long_texts; // see row_make_long_texts; it may be empty
    size_t id_size, head_size, mind_size;
    char bytes[];
};

STAILQ_HEAD(row_list, stored_row);

void row_free(struct stored_row *row); // it may be NULL
void rows_free(struct row_list *rows);

static inline struct text stored_row_id(const struct stored_row *row)
{
    return (struct text){row->bytes, row->id_size};
}

static inline struct text stored_row_head(const struct stored_row *row)
{
    return (struct text){row->bytes + row->id_size, row->head_size};
}

static inline struct text stored_row_mind(const struct stored_row *row)
{
    return (struct text){row->bytes + row->id_size + row->head_size, row->mind_size};
}

// Whether it is of somebody who has since been erased.
bool world_disowns(const struct world *world, const struct stored_row *row);

// The row must be the id's latest, unless the entity in memory has all that it has. NULL if it is
// damaged.
struct entity *world_admit(struct world *world, term_id id, const struct stored_row *row);

// Gives an empty mind to the entity of a damaged row. It keeps any truth that could be read.
void world_replace_damaged(struct world *world, term_id id, const struct stored_row *row);

// Whether no call or scan needs it to stay.
bool world_may_unload(const struct world *world, const struct entity *entity);

// It must be up to date, and its latest row must be on disk.
void world_unload(struct world *world, struct entity *entity);
