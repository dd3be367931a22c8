#include "store/disk/world_ops.h"

#include "store/disk/full_disk.h"
#include "store/disk/restore.h"
#include "store/engine/sweep.h"

static void add_extra(struct stored_world *stored, enum change_kind kind, struct text key)
{
    struct change *extra = change_new(kind, key, text_of(""));
    extra->generation = stored->generation;
    STAILQ_INSERT_TAIL(&stored->checkpoint_extras, extra, in_order);
}

static void replace_world(struct stored_world *stored, const struct write *write,
                          struct world *successor)
{
    struct world *old = stored->world;
    successor->timeline = old->timeline + 1;
    senders_copy(&successor->senders, &successor->terms, &old->senders, &old->terms);
    if (write->client)
        senders_note_opening(&successor->senders,
                             (struct opening){write->seq, successor->timeline, successor->clock});
    // A replay would have to read the save again, which is as much work as that much journal.
    stored->journal_bytes += successor->heap.bytes;
    stored->needs_new_base = true;
    stored->world = successor;
    outbox_discard(stored->outbox, old);
}

void world_op_finish(struct stored_world *stored, const struct write *write,
                     struct world *successor)
{
    stored_world_post_batch(stored);
    // A running daemon has waited for this already. An erasure has only just begun its sweep.
    if (write->kind != WRITE_ERASE)
        world_settle(stored->world);
    if (stored->checkpointing)
        stored_world_finish_checkpoint(stored);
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
        add_extra(stored, CHANGE_ERASURE, buffer_text(&stored->world->erasure_record));
        buffer_close(&stored->world->erasure_record);
        stored->erasures_made++;
        stored->needs_new_base = true;
        break;
    case WRITE_LOAD:
        successor->exists = true;
        replace_world(stored, write, successor);
        break;
    default:
        for (uint32_t i = 0; i < stored->saves.count; i++)
            add_extra(stored, CHANGE_UNSAVE, buffer_text(&stored->saves.items[i].name));
        add_extra(stored, CHANGE_UNSAVE, text_of("")); // and the last checkpoint
        saves_close(&stored->saves);
        replace_world(stored, write, successor);
    }
}
