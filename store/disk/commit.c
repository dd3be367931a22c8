#include "store/disk/commit.h"

#include "store/base/heap.h"

#include <xxhash.h>

static struct change *without_body(enum change_kind kind, struct text key, size_t body_size)
{
    struct change *change = heap_resize(NULL, NULL, sizeof *change + key.size + body_size);
    *change = (struct change){.kind = kind, .key_size = key.size, .body_size = body_size};
    memcpy(change->bytes, key.data, key.size);
    return change;
}

struct change *change_new(enum change_kind kind, struct text key, struct text body)
{
    struct change *change = without_body(kind, key, body.size);
    memcpy(change->bytes + key.size, body.data, body.size);
    return change;
}

struct change *change_of_pieces(enum change_kind kind, struct text key, struct pieces *body)
{
    struct change *change = without_body(kind, key, body->size);
    change->pieces = heap_zeroed(NULL, sizeof *body);
    *change->pieces = *body;
    *body = (struct pieces){0};
    return change;
}

void change_finish(struct change *change)
{
    if (change->is_finished)
        return;
    change->is_finished = true;
    if (change->pieces)
        pieces_join(change->pieces, change->bytes + change->key_size);
    if (change->kind == CHANGE_BATCH)
        change->checksum = checksum_of(change_body(change), change_key(change), 0, change->batch);
}

void change_drop_pieces(struct change *change)
{
    if (change->pieces)
        pieces_close(change->pieces);
    change->pieces = heap_resize(NULL, change->pieces, 0);
}

void change_free(struct change *change)
{
    change_drop_pieces(change);
    heap_free(NULL, change);
}

void changes_free(struct change_list *changes)
{
    for (struct change *change = STAILQ_FIRST(changes), *next; change; change = next) {
        next = STAILQ_NEXT(change, in_order);
        change_free(change);
    }
    STAILQ_INIT(changes);
}

static uint64_t seed_of(struct text owner, int64_t generation, int64_t batch)
{
    return XXH3_64bits_withSeed(owner.data, owner.size, (uint64_t)generation) + (uint64_t)batch;
}

uint64_t checksum_of(struct text body, struct text owner, int64_t generation, int64_t batch)
{
    return XXH3_64bits_withSeed(body.data, body.size, seed_of(owner, generation, batch));
}

uint64_t checksum_of_pieces(const struct pieces *body, struct text owner, int64_t generation,
                            int64_t batch)
{
    return pieces_hash(body, seed_of(owner, generation, batch));
}
