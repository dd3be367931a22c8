#include "store/engine/residence.h"

#include "store/engine/rows.h"
#include "store/engine/scan.h"
#include "store/mind/erasure/erasures.h"
#include "store/world/truth.h"

void row_free(struct stored_row *row)
{
    if (row)
        long_texts_release(&row->long_texts);
    heap_free(NULL, row);
}

void rows_free(struct row_list *rows)
{
    for (struct stored_row *row = STAILQ_FIRST(rows), *next; row; row = next) {
        next = STAILQ_NEXT(row, in_order);
        row_free(row);
    }
    STAILQ_INIT(rows);
}

bool world_disowns(const struct world *world, const struct stored_row *row)
{
    const struct renewal *renewal = &world->renewal;
    if (row->generation >= renewal->base)
        return false;
    const struct erasures *erasures = renewal->erasures;
    return !renewal->is_under_way ||
           (erasures && erasures_number_of(erasures, stored_row_id(row)) < erasures->count);
}

static void take_place_of(struct world *world, struct entity *entity, const struct stored_row *row)
{
    entity->saved_checksum = row->checksum;
    entity->renewals_seen = world->renewal.number - (row->generation < world->renewal.base);
}

static void make_whole(struct world *world, struct entity *entity, int64_t day)
{
    entity->is_whole = true;
    entity->day = day;
    entity->snapshots_seen = world->snapshot.number - (world->snapshot.skip != NULL);
    world->whole_count++;
}

// The totals have counted it all along.
static bool load_mind(struct world *world, struct entity *entity, const struct stored_row *row)
{
    struct totals totals = world->totals;
    bool sound = row->day <= world->today &&
                 row_load_mind(world, entity, stored_row_mind(row), &row->long_texts) &&
                 entity->broadcasts_seen <= world->broadcasts.end;
    world->totals = totals;
    entity->changed = false;
    if (sound) {
        make_whole(world, entity, row->day);
        entity->saved_broadcasts = entity->broadcasts_seen;
    } else {
        mind_abandon(world, entity);
        entity->broadcasts_seen = world->broadcasts.end;
    }
    return sound;
}

struct entity *world_admit(struct world *world, term_id id, const struct stored_row *row)
{
    struct entity *entity = terms_get(&world->terms, id)->owner;
    if (entity && (entity->is_whole || !row->is_whole))
        return entity;
    if (row->is_damaged)
        return NULL;
    // Its nights from before an erasure need its truth as it was then.
    if (!entity || row->generation < world->renewal.base) {
        entity = entity ? entity : entity_new(world, id);
        truth_unload(world, entity);
        if (!row_load_head(world, entity, stored_row_head(row))) {
            truth_unload(world, entity);
            if (entity->holds == 0)
                entity_unload(world, entity);
            return NULL;
        }
    }
    take_place_of(world, entity, row);
    return !row->is_whole || load_mind(world, entity, row) ? entity : NULL;
}

void world_replace_damaged(struct world *world, term_id id, const struct stored_row *row)
{
    struct entity *entity = terms_get(&world->terms, id)->owner;
    if (!entity) {
        entity = entity_new(world, id);
        entity->listed = world->totals.listed > 0;
    }
    take_place_of(world, entity, row);
    make_whole(world, entity, world->today);
    entity->broadcasts_seen = world->broadcasts.end;
    entity->changed = true;
}

bool world_may_unload(const struct world *world, const struct entity *entity)
{
    return entity->holds == 0 && !(terms_get(&world->terms, entity->id)->marks & MARKS_OF_PINS);
}

void world_unload(struct world *world, struct entity *entity)
{
    assert(!entity->changed && world_may_unload(world, entity));
    scans_note_eviction(world, entity);
    entity_unload(world, entity);
}
