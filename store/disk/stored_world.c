#include "store/disk/stored_world.h"

#include "store/engine/journal.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"

// A buffer that a burst of writes has blown up is not kept.
#define KEPT_BUFFER_BYTES ((size_t)4 << 20)

struct stored_world *stored_world_new(struct text name, int64_t row, struct world *world,
                                      struct outbox *outbox)
{
    struct stored_world *stored = heap_zeroed(NULL, sizeof *stored + name.size);
    memcpy(stored + 1, name.data, name.size);
    stored->name = (struct text){(const char *)(stored + 1), name.size};
    stored->row = row;
    stored->world = world;
    stored->outbox = outbox;
    stored->needs_new_base = true;
    STAILQ_INIT(&stored->checkpoint_extras);
    STAILQ_INIT(&stored->ending);
    return stored;
}

void stored_world_free(struct stored_world *stored)
{
    world_free(stored->world);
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
        heap_free(NULL, change);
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
        STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
    }
}

static struct change *post(struct stored_world *stored, enum change_kind kind, struct text key,
                           struct buffer *body)
{
    struct change *change = change_new(kind, key, buffer_text(body));
    stored_world_post(stored, change);
    body->size = 0;
    if (body->capacity > KEPT_BUFFER_BYTES)
        buffer_close(body);
    return change;
}

void stored_world_post_batch(struct stored_world *stored)
{
    struct buffer *pending = &stored->world->journal.pending;
    if (pending->size == 0 || stored->damage) {
        buffer_close(pending); // a quiet world keeps no buffer
        return;
    }
    stored->journal_bytes += pending->size;
    struct change *change = post(stored, CHANGE_BATCH, stored->name, pending);
    change->batch = stored->next_batch++;
    change->checksum = checksum_of(change_body(change), stored->name, 0, change->batch);
}

static void post_mind(void *context, struct world *world, struct entity *entity)
{
    struct stored_world *stored = context;
    stored->entities_left--;
    bool is_base = stored->base == stored->generation;
    if (!entity->changed && !is_base)
        return;
    row_put_entity(world, entity, &stored->outbox->scratch);
    struct text id = terms_text(&world->terms, entity->id);
    struct change *change = post(stored, CHANGE_MIND, id, &stored->outbox->scratch);
    change->generation = stored->generation;
    change->checksum = checksum_of(change_body(change), id, stored->generation, 0);
    stored->mind_sum ^= change->checksum ^ (is_base ? 0 : entity->saved_checksum);
    entity->saved_checksum = change->checksum;
    entity->changed = false;
}

static void add_part(struct stored_world *stored, void (*put)(struct world *, struct buffer *),
                     struct buffer *header)
{
    struct buffer *part = &stored->outbox->scratch;
    struct codec codec = codec_writer(NULL, NULL, header);
    put(stored->world, part);
    codec_bytes(&codec, buffer_text(part));
    part->size = 0;
}

static void end_with(struct stored_world *stored, enum change_kind kind, struct text name,
                     struct text header)
{
    struct change *change = change_new(kind, name, header);
    change->generation = stored->generation;
    change->base = stored->base;
    change->batch = stored->next_batch;
    change->checksum =
        checksum_of(header, name.size > 0 ? name : stored->name, change->generation, change->batch);
    STAILQ_INSERT_TAIL(&stored->ending, change, in_order);
}

void stored_world_begin_checkpoint(struct stored_world *stored, struct text save)
{
    struct world *world = stored->world;
    stored_world_post_batch(stored);
    journal_restart(world);
    stored->journal_bytes = 0;
    stored->generation++;
    if (stored->needs_new_base) {
        stored->base = stored->generation;
        stored->mind_sum = 0;
    }
    stored->needs_new_base = stored->rewrite_due = false;
    stored->checkpointing = true;
    stored->entities_left = world->entity_count;

    STAILQ_CONCAT(&stored->ending, &stored->checkpoint_extras);
    struct buffer header = {0};
    add_part(stored, row_put_header, &header);
    add_part(stored, row_put_origins, &header);
    if (save.data)
        end_with(stored, CHANGE_SAVE, save, buffer_text(&header));
    add_part(stored, row_put_senders, &header);
    end_with(stored, CHANGE_CHECKPOINT, text_of(""), buffer_text(&header));
    buffer_close(&header);
    world_begin_snapshot(world, post_mind, stored);
}

void stored_world_finish_checkpoint(struct stored_world *stored)
{
    for (struct change *change; (change = STAILQ_FIRST(&stored->ending));) {
        STAILQ_REMOVE_HEAD(&stored->ending, in_order);
        change->mind_sum = stored->mind_sum;
        stored_world_post(stored, change);
    }
    stored->checkpointing = false;
    stored->round_done = stored->round_begun;
}

void stored_world_abandon_damaged(struct stored_world *stored)
{
    stored_world_begin_checkpoint(stored, (struct text){0});
    stored_world_finish_checkpoint(stored);
    heap_free(NULL, stored->damage);
    stored->damage = NULL;
}
