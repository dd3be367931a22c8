#include "store/disk/mending.h"

#include "store/disk/mind_row.h"

// NULL if the world is not in memory, or has been forgotten since the audit.
static struct stored_world *served_world(const struct store *store, int64_t world)
{
    struct stored_world *stored = store_world_at(store, world);
    return stored && !stored->damage ? stored : NULL;
}

// A mind that has not changed gives the very same row, which mends the saves that share it too.
static bool mend_mind(struct stored_world *stored, const struct change *found)
{
    struct world *world = stored->world;
    term_id id = terms_find(&world->terms, TERM_ID, change_key(found));
    struct entity *entity = id ? terms_get(&world->terms, id)->owner : NULL;
    if (!entity || !entity->is_whole)
        return false;
    struct entity as_saved = *entity;
    as_saved.broadcasts_seen = entity->saved_broadcasts;
    struct change *row =
        mind_row_put(world, &as_saved, found->generation, found->day, &stored->outbox->scratch);
    // It may be the stored checksum that is damaged.
    bool is_same = row->checksum == found->checksum || row->checksum == entity->saved_checksum;
    if (is_same)
        stored_world_post(stored, row);
    else
        heap_free(NULL, row);
    return is_same;
}

// The next checkpoint needs none of the world's older rows, but for those of cold minds.
static void rewrite_world(struct store *store, struct stored_world *stored)
{
    struct change *row = change_new(CHANGE_WORLD, stored->name, text_of(""));
    row->batch = stored->next_batch;
    row->generation = stored->generation + 1;
    stored_world_post(stored, row);
    store_note_write(store, stored, change_bytes(row));
    store_wake(store, stored);
    const struct world *world = stored->world;
    for (uint32_t i = 0; i < world->entity_count; i++)
        world->entities[i].entity->changed |= world->entities[i].entity->is_whole;
    stored->checkpoint_due = true;
}

bool mending_begin(struct store *store, const struct findings *findings)
{
    // A purge copies the rows to a new file, which has indexes and free pages of its own.
    store->purge_due |= findings->file;
    bool begun = findings->file;
    const struct change *mind;
    STAILQ_FOREACH (mind, &findings->minds, in_order) {
        struct stored_world *stored = served_world(store, mind->world);
        begun |= stored && mend_mind(stored, mind);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&findings->worlds, int64_t); i++) {
        struct stored_world *stored =
            served_world(store, BUFFER_ITEMS(&findings->worlds, int64_t)[i]);
        if (stored)
            rewrite_world(store, stored);
        begun |= stored != NULL;
    }
    return begun;
}
