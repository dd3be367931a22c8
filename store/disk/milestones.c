#include "store/disk/milestones.h"

#include "store/disk/restore.h"

static void add_rider(struct shelf *shelf, enum change_kind kind, struct text key)
{
    struct change *rider = change_new(kind, key, text_of(""));
    rider->generation = shelf->generation;
    STAILQ_INSERT_TAIL(&shelf->riders, rider, in_order);
}

static void replace_world(struct shelf *shelf, const struct write *write, struct world *successor)
{
    struct world *old = shelf->world;
    successor->timeline = old->timeline + 1;
    senders_copy(&successor->senders, &successor->terms, &old->senders, &old->terms);
    if (write->client)
        senders_note_opening(&successor->senders,
                             (struct opening){write->seq, successor->timeline, successor->clock});
    // A replay would have to read the save again, which is as much work as that much journal.
    shelf->journal_bytes += successor->heap.bytes;
    shelf->needs_new_base = true;
    shelf->world = successor;
    outbox_discard(shelf->outbox, old);
}

void milestone_pass(struct shelf *shelf, const struct write *write, struct world *successor)
{
    shelf_post_batch(shelf);
    // A running daemon has waited for this already. An erasure has only just begun its sweep.
    if (write->kind != WRITE_ERASE)
        world_settle(shelf->world);
    if (shelf->cutting)
        shelf_finish_checkpoint(shelf);
    if (write->kind == WRITE_ERASE || write->kind == WRITE_DROP ||
        restore_is_of(shelf, write->name))
        restore_cancel(shelf);

    switch (write->kind) {
    case WRITE_SAVE:
        shelf_begin_checkpoint(shelf, write->name);
        saves_add(&shelf->saves, write->name, shelf->world->clock, shelf->generation);
        break;
    case WRITE_UNSAVE:
        add_rider(shelf, CHANGE_UNSAVE, write->name);
        saves_remove(&shelf->saves, write->name);
        break;
    case WRITE_ERASE:
        add_rider(shelf, CHANGE_ERASURE, buffer_text(&shelf->world->erasure_record));
        buffer_close(&shelf->world->erasure_record);
        shelf->erasures_made++;
        shelf->needs_new_base = true;
        break;
    case WRITE_LOAD:
        successor->exists = true;
        replace_world(shelf, write, successor);
        break;
    default:
        for (uint32_t i = 0; i < shelf->saves.count; i++)
            add_rider(shelf, CHANGE_UNSAVE, buffer_text(&shelf->saves.items[i].name));
        add_rider(shelf, CHANGE_UNSAVE, text_of("")); // and the last checkpoint
        saves_close(&shelf->saves);
        replace_world(shelf, write, successor);
    }
}
