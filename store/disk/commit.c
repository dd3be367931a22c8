#include "store/disk/commit.h"

#include "store/base/heap.h"

#include <xxhash.h>

struct change *change_new(enum change_kind kind, struct text key, struct text body)
{
    struct change *change = heap_resize(NULL, NULL, sizeof *change + key.size + body.size);
    *change = (struct change){.kind = kind, .key_size = key.size, .body_size = body.size};
    memcpy(change->bytes, key.data, key.size);
    memcpy(change->bytes + key.size, body.data, body.size);
    return change;
}

void changes_free(struct change_list *changes)
{
    for (struct change *change = STAILQ_FIRST(changes), *next; change; change = next) {
        next = STAILQ_NEXT(change, in_order);
        heap_free(NULL, change);
    }
    STAILQ_INIT(changes);
}

uint64_t checksum_of(struct text body, struct text owner, int64_t generation, int64_t batch)
{
    uint64_t seed = XXH3_64bits_withSeed(owner.data, owner.size, (uint64_t)generation);
    return XXH3_64bits_withSeed(body.data, body.size, seed + (uint64_t)batch);
}
