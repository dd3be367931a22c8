#include "store/disk/mind_row.h"

#include "store/engine/rows.h"
#include "store/names/spelling.h"

struct change *mind_row_begin(struct world *world, struct entity *entity, int64_t generation,
                              int64_t day, struct buffer *scratch)
{
    struct text id = terms_text(&world->terms, entity->id);
    row_put_head(world, entity, scratch);
    size_t head_size = scratch->size;
    uint64_t head_checksum = checksum_of(buffer_text(scratch), id, generation, day);
    struct pieces pieces = {0};
    row_put_mind_apart(world, entity, scratch, &pieces);
    if (pieces.size == 0 && scratch->size >= ROW_LARGE_BYTES)
        pieces_add_buffer(&pieces, scratch);
    struct change *row = pieces.size > 0 ? change_of_pieces(CHANGE_MIND, id, &pieces)
                                         : change_new(CHANGE_MIND, id, buffer_text(scratch));
    scratch->size = 0;
    row->head_size = head_size;
    row->generation = generation;
    row->day = day;
    row->checksum = row->pieces ? checksum_of_pieces(row->pieces, id, generation, day)
                                : checksum_of(change_body(row), id, generation, day);
    row->head_checksum = head_checksum;
    return row;
}

struct change *mind_row_put(struct world *world, struct entity *entity, int64_t generation,
                            int64_t day, struct buffer *scratch)
{
    struct change *row = mind_row_begin(world, entity, generation, day, scratch);
    change_finish(row);
    change_drop_pieces(row);
    return row;
}

struct change *mind_row_blank(struct text id, int64_t generation)
{
    struct change *row = change_new(CHANGE_MIND, id, text_of(""));
    row->generation = generation;
    return row;
}

struct stored_row *mind_row_read(sqlite3_stmt *columns, bool is_whole)
{
    struct text id = sql_bytes(columns, 0);
    struct text head = sql_bytes(columns, 5);
    struct text mind = is_whole ? sql_bytes(columns, 6) : text_of("");
    struct stored_row *row = heap_resize(NULL, NULL, sizeof *row + id.size + head.size + mind.size);
    *row = (struct stored_row){.generation = sqlite3_column_int64(columns, 1),
                               .day = sqlite3_column_int64(columns, 2),
                               .checksum = (uint64_t)sqlite3_column_int64(columns, 3),
                               .is_whole = is_whole,
                               .id_size = id.size,
                               .head_size = head.size,
                               .mind_size = mind.size};
    memcpy(mempcpy(mempcpy(row->bytes, id.data, id.size), head.data, head.size), mind.data,
           mind.size);
    struct text both = {row->bytes + id.size, head.size + mind.size};
    row->is_damaged =
        id.size == 0 || !spelling_is_valid(TERM_ID, id) ||
        checksum_of(head, id, row->generation, row->day) !=
            (uint64_t)sqlite3_column_int64(columns, 4) ||
        (is_whole && checksum_of(both, id, row->generation, row->day) != row->checksum);
    return row;
}

struct entity *mind_row_open_alone(struct world *world, const struct stored_row *row)
{
    if (row->is_damaged)
        return NULL;
    world->last_episode_id = EPISODE_MAX_ID;
    struct entity *entity =
        entity_meet(world, terms_borrow(&world->terms, TERM_ID, stored_row_id(row)));
    if (!row_load_head(world, entity, stored_row_head(row)) ||
        !row_load_mind(world, entity, stored_row_mind(row), &row->long_texts))
        return NULL;
    world->totals.listed = entity->listed;
    return entity;
}
