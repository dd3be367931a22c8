#include "store/disk/mending.h"

#include "store/engine/rows.h"

// NULL if the world is not in memory, or has been forgotten since the audit.
static struct stored_world *served_world(const struct store *store, int64_t world)
{
    struct stored_world *stored = store_world_at(store, world);
    return stored && !stored->damage ? stored : NULL;
}

// A mind that has not changed gives the very same row, which mends the saves that share it too.
static bool mend_mind(struct stored_world *stored, const struct change *found)
{
    struct text id = change_key(found);
    struct entity *entity = world_find(stored->world, id);
    if (!entity)
        return false;
    struct buffer body = {0};
    row_put_entity(stored->world, entity, &body);
    uint64_t checksum = checksum_of(buffer_text(&body), id, found->generation, 0);
    // It may be the stored checksum that is damaged.
    bool is_same = checksum == found->checksum || checksum == entity->saved_checksum;
    if (is_same) {
        struct change *row = change_new(CHANGE_MIND, id, buffer_text(&body));
        row->generation = found->generation;
        row->checksum = checksum;
        stored_world_post(stored, row);
    }
    buffer_close(&body);
    return is_same;
}

// A new base needs none of the world's older rows.
static void rewrite_world(struct store *store, struct stored_world *stored)
{
    struct change *row = change_new(CHANGE_WORLD, stored->name, text_of(""));
    row->batch = stored->next_batch;
    stored_world_post(stored, row);
    store_note_write(store, change_bytes(row));
    stored->needs_new_base = stored->rewrite_due = true;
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
