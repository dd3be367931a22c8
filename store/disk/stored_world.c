#include "store/disk/stored_world.h"

#include "store/disk/cache.h"
#include "store/disk/mind_row.h"
#include "store/disk/spans.h"
#include "store/engine/journal.h"
#include "store/engine/sweep.h"

// A buffer that a burst of writes has blown up is not kept.
#define KEPT_BUFFER_BYTES ((size_t)4 << 20)

struct stored_world *stored_world_new(struct text name, int64_t row, struct world *world,
                                      struct outbox *outbox, struct cache *cache)
{
    struct stored_world *stored = heap_zeroed(NULL, sizeof *stored + name.size);
    memcpy(stored + 1, name.data, name.size);
    stored->name = (struct text){(const char *)(stored + 1), name.size};
    stored->row = row;
    stored->world = world;
    stored->outbox = outbox;
    stored->cache = cache;
    cache_attach(stored);
    spans_open(&stored->spans, 1);
    STAILQ_INIT(&stored->checkpoint_extras);
    STAILQ_INIT(&stored->ending);
    return stored;
}

void stored_world_free(struct stored_world *stored)
{
    if (stored->world)
        cache_detach(stored);
    world_free(stored->world);
    buffer_close(&stored->spans);
    name_list_close(&stored->names);
    changes_free(&stored->checkpoint_extras);
    changes_free(&stored->ending);
    saves_close(&stored->saves);
    heap_free(NULL, stored->damage);
    heap_free(NULL, stored);
}

void outbox_discard(struct outbox *outbox, struct world *world)
{
    void *pointer = world;
    BUFFER_PUSH(&outbox->discarded, pointer);
}

void stored_world_adopt(struct stored_world *stored, struct checkpoint *checkpoint)
{
    cache_detach(stored);
    outbox_discard(stored->outbox, stored->world);
    stored->world = checkpoint->world;
    checkpoint->world = NULL;
    cache_attach(stored);
    stored->spans.size = 0;
    buffer_add(&stored->spans, buffer_text(&checkpoint->spans));
    spans_open(&stored->spans, stored->generation + 1);
    stored->mind_sum = checkpoint->mind_sum;
    stored->is_renewing = false;
}

void outbox_withdraw(struct outbox *outbox, int64_t world)
{
    struct change_list all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &outbox->checkpoints);
    for (struct change *change = STAILQ_FIRST(&all), *next; change; change = next) {
        next = STAILQ_NEXT(change, in_order);
        if (change->world != world) {
            STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
            continue;
        }
        outbox->bytes -= change_bytes(change);
        outbox->checkpoint_bytes -= change_bytes(change);
        change_free(change);
    }
}

void stored_world_post(struct stored_world *stored, struct change *change)
{
    struct outbox *outbox = stored->outbox;
    change->world = stored->row;
    outbox->bytes += change_bytes(change);
    if (change->kind == CHANGE_BATCH || change->kind == CHANGE_FORGET ||
        change->kind == CHANGE_WORLD || (change->kind == CHANGE_CHECKPOINT && stored->damage)) {
        STAILQ_INSERT_TAIL(&outbox->batches, change, in_order);
    } else {
        outbox->checkpoint_bytes += change_bytes(change);
        change->number = ++stored->rows_posted;
        STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
    }
}

static void shrink(struct buffer *buffer)
{
    buffer->size = 0;
    if (buffer->capacity > KEPT_BUFFER_BYTES)
        buffer_close(buffer);
}

void stored_world_post_batch(struct stored_world *stored)
{
    struct pieces *earlier = &stored->world->journal.earlier;
    struct buffer *pending = &stored->world->journal.pending;
    if (pending->size == 0 || stored->damage) {
        pieces_close(earlier);
        buffer_close(pending); // a quiet world keeps no buffer
        return;
    }
    stored->journal_bytes += journal_size(&stored->world->journal);
    if (earlier->size > 0)
        pieces_add_buffer(earlier, pending);
    struct change *change = earlier->size > 0
                                ? change_of_pieces(CHANGE_BATCH, stored->name, earlier)
                                : change_new(CHANGE_BATCH, stored->name, buffer_text(pending));
    shrink(pending);
    stored_world_post(stored, change);
    change->batch = stored->next_batch++;
}

void stored_world_post_names(struct stored_world *stored)
{
    struct change *names = name_list_take(&stored->names);
    if (!names)
        return;
    stored_world_post(stored, names);
    stored->names.row_number = names->number;
}

static const struct change *post_mind(struct stored_world *stored, struct entity *entity,
                                      int64_t generation)
{
    struct change *row =
        mind_row_begin(stored->world, entity, generation, entity->day, &stored->outbox->scratch);
    shrink(&stored->outbox->scratch);
    stored_world_post(stored, row);
    stored->mind_sum ^= row->checksum ^ entity->saved_checksum;
    entity->saved_checksum = row->checksum;
    entity->saved_broadcasts = entity->broadcasts_seen;
    entity->row_number = row->number;
    entity->changed = false;
    return row;
}

void stored_world_write_back(struct stored_world *stored, struct entity *entity)
{
    stored->evicted_bytes += change_effort(post_mind(stored, entity, stored->generation + 1));
}

static void capture(void *context, struct world *world, struct entity *entity)
{
    (void)world;
    struct stored_world *stored = context;
    if (!entity->changed)
        return;
    stored->ending_sum ^= entity->saved_checksum;
    stored->ending_sum ^= post_mind(stored, entity, stored->generation)->checksum;
}

static void end_with(struct stored_world *stored, struct text name)
{
    struct checkpoint checkpoint = {stored->world, stored->spans, stored->generation,
                                    stored->next_batch, .number = stored->checkpoint_count};
    struct change *row = checkpoint_put(&checkpoint, name, stored->name);
    STAILQ_INSERT_TAIL(&stored->ending, row, in_order);
}

void stored_world_begin_checkpoint(struct stored_world *stored, struct text save)
{
    assert(world_is_settled(stored->world));
    stored_world_follow_renewal(stored);
    stored_world_post_batch(stored);
    stored_world_post_names(stored);
    journal_restart(stored->world);
    stored->journal_bytes = stored->evicted_bytes = 0;
    stored->world->changed_count = 0;
    stored->world->changed_bytes = 0;
    stored->world->effort_spent = 0;
    stored->generation++;
    stored->checkpoint_count++;
    stored->checkpoint_due = false;
    stored->checkpointing = true;
    stored->ending_sum = stored->mind_sum;
    STAILQ_CONCAT(&stored->ending, &stored->checkpoint_extras);
    if (save.data)
        end_with(stored, save);
    end_with(stored, text_of(""));
    world_begin_snapshot(stored->world, (struct snapshot_pass){capture, .context = stored});
}

void stored_world_continue_checkpoint(struct stored_world *stored)
{
    if (world_continue_snapshot(stored->world))
        return;
    world_end_snapshot(stored->world);
    for (struct change *change; (change = STAILQ_FIRST(&stored->ending));) {
        STAILQ_REMOVE_HEAD(&stored->ending, in_order);
        change->mind_sum = stored->ending_sum;
        stored_world_post(stored, change);
    }
    stored->checkpointing = false;
    stored->round_done = stored->round_begun;
}

void stored_world_finish_checkpoint(struct stored_world *stored)
{
    while (stored->checkpointing)
        stored_world_continue_checkpoint(stored);
}

int64_t stored_world_prepare_renewal(struct stored_world *stored)
{
    stored_world_follow_renewal(stored);
    stored->is_renewing = true;
    stored->mind_sum = 0;
    return ++stored->generation + 1;
}

bool stored_world_follow_renewal(struct stored_world *stored)
{
    if (!stored->is_renewing || stored->world->renewal.is_under_way)
        return false;
    stored->is_renewing = false;
    stored->checkpoint_due = true;
    stored->spans.size = 0;
    spans_open(&stored->spans, stored->world->renewal.base);
    scans_note_lost_rows(stored->world);
    return true;
}

void stored_world_abandon_damaged(struct stored_world *stored)
{
    stored_world_begin_checkpoint(stored, (struct text){0});
    stored_world_finish_checkpoint(stored);
    heap_free(NULL, stored->damage);
    stored->damage = NULL;
}
