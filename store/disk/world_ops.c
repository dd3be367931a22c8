#include "store/disk/world_ops.h"

#include "store/disk/full_disk.h"
#include "store/disk/restore.h"
#include "store/engine/erasing.h"
#include "store/engine/identifiers_codec.h"

static void add_extra(struct stored_world *stored, enum change_kind kind, struct text key)
{
    struct change *extra = change_new(kind, key, text_of(""));
    extra->generation = stored->generation;
    STAILQ_INSERT_TAIL(&stored->checkpoint_extras, extra, in_order);
}

static void replace_world(struct stored_world *stored, const struct write *write,
                          struct checkpoint *successor)
{
    struct world *old = stored->world;
    struct world *world = successor->world;
    world->timeline = old->timeline + 1;
    senders_copy(&world->senders, &world->terms, &old->senders, &old->terms);
    if (write->client)
        senders_note_opening(&world->senders,
                             (struct opening){write->seq, world->timeline, world->clock});
    stored->generation++; // the old world may have evicted minds into the next
    stored_world_adopt(stored, successor);
}

static void begin_scrubbing(struct stored_world *stored)
{
    erasing_begin(stored->world, stored_world_prepare_renewal(stored));
    const struct erasures *erasures = stored->world->renewal.erasures;
    struct buffer record = {0};
    for (uint32_t i = 0; i < erasures->count; i++, record.size = 0) {
        identifiers_put(erasures->all[i], &record);
        add_extra(stored, CHANGE_ERASURE, buffer_text(&record));
    }
    buffer_close(&record);
}

bool world_op_may_begin(const struct stored_world *stored, enum write_kind kind)
{
    const struct world *world = stored->world;
    return kind == WRITE_SAVE ? world_is_settled(world)
                              : !world->snapshot.capture && !world->survey && !world->mingling;
}

void world_op_finish(struct stored_world *stored, const struct write *write,
                     struct checkpoint *successor)
{
    stored_world_post_batch(stored);
    if (write->kind == WRITE_ERASE || write->kind == WRITE_DROP ||
        restore_is_of(stored, write->name))
        restore_cancel(stored);
    full_disk_note_op(stored, write);

    switch (write->kind) {
    case WRITE_SAVE:
        stored_world_begin_checkpoint(stored, write->name);
        saves_add(&stored->saves, write->name, stored->world->clock, stored->generation);
        break;
    case WRITE_UNSAVE:
        add_extra(stored, CHANGE_UNSAVE, write->name);
        saves_remove(&stored->saves, write->name);
        break;
    case WRITE_ERASE:
        stored->erasures_made++;
        break;
    case WRITE_SCRUB:
        begin_scrubbing(stored);
        break;
    case WRITE_LOAD:
        successor->world->exists = true;
        replace_world(stored, write, successor);
        break;
    default:
        for (uint32_t i = 0; i < stored->saves.count; i++)
            add_extra(stored, CHANGE_UNSAVE, buffer_text(&stored->saves.items[i].name));
        add_extra(stored, CHANGE_UNSAVE, text_of("")); // and the last checkpoint
        saves_close(&stored->saves);
        name_list_start_afresh(&stored->names);
        replace_world(stored, write, successor);
    }
}
