#include "store/disk/mending.h"

#include "store/codec/snapshot.h"

// NULL if the world is not in memory, or has been forgotten since the audit.
static struct shelf *served_shelf(const struct vault *vault, int64_t world)
{
    struct shelf *shelf = vault_shelf_at(vault, world);
    return shelf && !shelf->damage ? shelf : NULL;
}

// A mind that has not changed gives the very same row, which mends the saves that share it too.
static bool mend_mind(struct shelf *shelf, const struct change *found)
{
    struct text id = change_key(found);
    struct entity *entity = world_find(shelf->world, id);
    if (!entity)
        return false;
    struct buffer body = {0};
    snapshot_put_entity(shelf->world, entity, &body);
    uint64_t checksum = checksum_of(buffer_text(&body), id, found->generation, 0);
    // It may be the stored checksum that is damaged.
    bool is_same = checksum == found->checksum || checksum == entity->saved_checksum;
    if (is_same) {
        struct change *row = change_new(CHANGE_MIND, id, buffer_text(&body));
        row->generation = found->generation;
        row->checksum = checksum;
        shelf_post(shelf, row);
    }
    buffer_close(&body);
    return is_same;
}

// A new base needs none of the world's older rows.
static void rewrite_world(struct vault *vault, struct shelf *shelf)
{
    struct change *row = change_new(CHANGE_WORLD, shelf->name, text_of(""));
    row->batch = shelf->next_batch;
    shelf_post(shelf, row);
    vault_note_write(vault, change_bytes(row));
    shelf->needs_new_base = shelf->rewrite_due = true;
}

bool mending_begin(struct vault *vault, const struct findings *findings)
{
    // A purge copies the rows to a new file, which has indexes and free pages of its own.
    vault->purge_due |= findings->file;
    bool begun = findings->file;
    const struct change *mind;
    STAILQ_FOREACH (mind, &findings->minds, in_order) {
        struct shelf *shelf = served_shelf(vault, mind->world);
        begun |= shelf && mend_mind(shelf, mind);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&findings->worlds, int64_t); i++) {
        struct shelf *shelf = served_shelf(vault, BUFFER_ITEMS(&findings->worlds, int64_t)[i]);
        if (shelf)
            rewrite_world(vault, shelf);
        begun |= shelf != NULL;
    }
    return begun;
}
