#include "store/disk/shelf.h"

#include "store/codec/snapshot.h"

// A buffer that a burst of writes has blown up is not kept.
#define KEPT_BUFFER_BYTES ((size_t)4 << 20)

struct shelf *shelf_new(struct text name, int64_t row, struct world *world, struct outbox *outbox)
{
    struct shelf *shelf = heap_zeroed(NULL, sizeof *shelf + name.size);
    memcpy(shelf + 1, name.data, name.size);
    shelf->name = (struct text){(const char *)(shelf + 1), name.size};
    shelf->row = row;
    shelf->world = world;
    shelf->outbox = outbox;
    shelf->needs_new_base = true;
    STAILQ_INIT(&shelf->riders);
    STAILQ_INIT(&shelf->ending);
    return shelf;
}

void shelf_free(struct shelf *shelf)
{
    world_free(shelf->world);
    changes_free(&shelf->riders);
    changes_free(&shelf->ending);
    saves_close(&shelf->saves);
    heap_free(NULL, shelf->damage);
    heap_free(NULL, shelf);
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

void shelf_post(struct shelf *shelf, struct change *change)
{
    struct outbox *outbox = shelf->outbox;
    change->world = shelf->row;
    outbox->bytes += change_bytes(change);
    if (change->kind == CHANGE_BATCH || change->kind == CHANGE_FORGET ||
        change->kind == CHANGE_WORLD || (change->kind == CHANGE_CHECKPOINT && shelf->damage)) {
        STAILQ_INSERT_TAIL(&outbox->batches, change, in_order);
    } else {
        outbox->checkpoint_bytes += change_bytes(change);
        STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
    }
}

static struct change *post(struct shelf *shelf, enum change_kind kind, struct text key,
                           struct buffer *body)
{
    struct change *change = change_new(kind, key, buffer_text(body));
    shelf_post(shelf, change);
    body->size = 0;
    if (body->capacity > KEPT_BUFFER_BYTES)
        buffer_close(body);
    return change;
}

void shelf_post_batch(struct shelf *shelf)
{
    struct buffer *pending = &shelf->world->journal.pending;
    if (pending->size == 0 || shelf->damage) {
        buffer_close(pending); // a quiet world keeps no buffer
        return;
    }
    shelf->journal_bytes += pending->size;
    struct change *change = post(shelf, CHANGE_BATCH, shelf->name, pending);
    change->batch = shelf->next_batch++;
    change->checksum = checksum_of(change_body(change), shelf->name, 0, change->batch);
}

static void post_mind(void *context, struct world *world, struct entity *entity)
{
    struct shelf *shelf = context;
    shelf->entities_left--;
    bool is_base = shelf->base == shelf->generation;
    if (!entity->changed && !is_base)
        return;
    snapshot_put_entity(world, entity, &shelf->outbox->scratch);
    struct text id = terms_text(&world->terms, entity->id);
    struct change *change = post(shelf, CHANGE_MIND, id, &shelf->outbox->scratch);
    change->generation = shelf->generation;
    change->checksum = checksum_of(change_body(change), id, shelf->generation, 0);
    shelf->mind_sum ^= change->checksum ^ (is_base ? 0 : entity->saved_checksum);
    entity->saved_checksum = change->checksum;
    entity->changed = false;
}

static void add_part(struct shelf *shelf, void (*put)(struct world *, struct buffer *),
                     struct buffer *header)
{
    struct buffer *part = &shelf->outbox->scratch;
    struct codec codec = codec_writer(NULL, NULL, header);
    put(shelf->world, part);
    codec_bytes(&codec, buffer_text(part));
    part->size = 0;
}

static void end_with(struct shelf *shelf, enum change_kind kind, struct text name,
                     struct text header)
{
    struct change *change = change_new(kind, name, header);
    change->generation = shelf->generation;
    change->base = shelf->base;
    change->batch = shelf->next_batch;
    change->checksum =
        checksum_of(header, name.size > 0 ? name : shelf->name, change->generation, change->batch);
    STAILQ_INSERT_TAIL(&shelf->ending, change, in_order);
}

void shelf_begin_checkpoint(struct shelf *shelf, struct text save)
{
    struct world *world = shelf->world;
    shelf_post_batch(shelf);
    journal_restart(world);
    shelf->journal_bytes = 0;
    shelf->generation++;
    if (shelf->needs_new_base) {
        shelf->base = shelf->generation;
        shelf->mind_sum = 0;
    }
    shelf->needs_new_base = shelf->rewrite_due = false;
    shelf->cutting = true;
    shelf->entities_left = world->entity_count;

    STAILQ_CONCAT(&shelf->ending, &shelf->riders);
    struct buffer header = {0};
    add_part(shelf, snapshot_put_header, &header);
    add_part(shelf, snapshot_put_origins, &header);
    if (save.data)
        end_with(shelf, CHANGE_SAVE, save, buffer_text(&header));
    add_part(shelf, snapshot_put_senders, &header);
    end_with(shelf, CHANGE_CHECKPOINT, text_of(""), buffer_text(&header));
    buffer_close(&header);
    world_begin_cut(world, post_mind, shelf);
}

void shelf_finish_checkpoint(struct shelf *shelf)
{
    for (struct change *change; (change = STAILQ_FIRST(&shelf->ending));) {
        STAILQ_REMOVE_HEAD(&shelf->ending, in_order);
        change->mind_sum = shelf->mind_sum;
        shelf_post(shelf, change);
    }
    shelf->cutting = false;
    shelf->round_done = shelf->round_begun;
}

void shelf_abandon_damaged(struct shelf *shelf)
{
    shelf_begin_checkpoint(shelf, (struct text){0});
    shelf_finish_checkpoint(shelf);
    heap_free(NULL, shelf->damage);
    shelf->damage = NULL;
}
