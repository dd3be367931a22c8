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
    return shelf;
}

void shelf_free(struct shelf *shelf)
{
    world_free(shelf->world);
    buffer_close(&shelf->header);
    heap_free(NULL, shelf);
}

static struct change *post(struct shelf *shelf, enum change_kind kind, struct text key,
                           struct buffer *body)
{
    struct outbox *outbox = shelf->outbox;
    struct change *change = change_new(kind, key, buffer_text(body));
    change->world = shelf->row;
    outbox->bytes += change_bytes(change);
    if (kind == CHANGE_BATCH) {
        STAILQ_INSERT_TAIL(&outbox->batches, change, in_order);
    } else {
        change->generation = shelf->generation;
        outbox->checkpoint_bytes += change_bytes(change);
        STAILQ_INSERT_TAIL(&outbox->checkpoints, change, in_order);
    }
    body->size = 0;
    if (body->capacity > KEPT_BUFFER_BYTES)
        buffer_close(body);
    return change;
}

void shelf_post_batch(struct shelf *shelf)
{
    struct buffer *pending = &shelf->world->journal.pending;
    if (pending->size == 0) {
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
    if (!entity->changed)
        return;
    snapshot_put_entity(world, entity, &shelf->outbox->scratch);
    struct text id = terms_text(&world->terms, entity->id);
    struct change *change = post(shelf, CHANGE_MIND, id, &shelf->outbox->scratch);
    change->checksum = checksum_of(change_body(change), id, shelf->generation, 0);
    shelf->mind_sum += change->checksum - entity->saved_checksum;
    entity->saved_checksum = change->checksum;
    entity->changed = false;
}

void shelf_begin_checkpoint(struct shelf *shelf)
{
    struct world *world = shelf->world;
    shelf_post_batch(shelf);
    journal_restart(world);
    shelf->journal_bytes = 0;
    shelf->first_batch = shelf->next_batch;
    shelf->generation++;
    shelf->cutting = true;
    shelf->entities_left = world->entity_count;

    struct buffer *part = &shelf->outbox->scratch;
    struct codec codec = codec_writer(NULL, NULL, &shelf->header);
    snapshot_put_header(world, part);
    codec_bytes(&codec, buffer_text(part));
    part->size = 0;
    snapshot_put_senders(world, part);
    codec_bytes(&codec, buffer_text(part));
    part->size = 0;
    world_begin_cut(world, post_mind, shelf);
}

void shelf_finish_checkpoint(struct shelf *shelf)
{
    struct codec codec = codec_writer(NULL, NULL, &shelf->header);
    codec_uint(&codec, shelf->mind_sum, UINT64_MAX);
    struct change *change = post(shelf, CHANGE_CHECKPOINT, shelf->name, &shelf->header);
    change->batch = shelf->first_batch;
    change->checksum =
        checksum_of(change_body(change), shelf->name, shelf->generation, change->batch);
    buffer_close(&shelf->header);
    shelf->cutting = false;
}

bool shelf_load_header(struct shelf *shelf, struct text body, uint64_t *expected_mind_sum)
{
    struct codec codec = codec_reader(NULL, NULL, body);
    struct text header = codec_bytes(&codec, (struct text){0});
    struct text senders = codec_bytes(&codec, (struct text){0});
    *expected_mind_sum = codec_uint(&codec, 0, UINT64_MAX);
    return codec_finish(&codec) && snapshot_load_header(shelf->world, header) &&
           snapshot_load_senders(shelf->world, senders);
}
