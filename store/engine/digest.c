#include "store/engine/digest.h"

#include "store/engine/rows.h"
#include "store/engine/sweep.h"

#include <inttypes.h>
#include <xxhash.h>

static void add_scratch(struct digest *digest)
{
    XXH128_hash_t hash = XXH3_128bits(digest->scratch.data, digest->scratch.size);
    digest->sum[0] += hash.high64;
    digest->sum[1] += hash.low64;
    digest->scratch.size = 0;
}

static void add_entity(void *context, struct world *world, struct entity *entity)
{
    struct digest *digest = context;
    row_put_entity(world, entity, &digest->scratch);
    add_scratch(digest);
    digest->entities_left--;
}

void digest_begin(struct digest *digest, struct world *world)
{
    *digest = (struct digest){.world = world, .entities_left = world->entity_count};
    row_put_header(world, &digest->scratch);
    add_scratch(digest);
    world_begin_snapshot(world, add_entity, digest);
}

void digest_spell(const struct digest *digest, char text[DIGEST_TEXT_SIZE])
{
    snprintf(text, DIGEST_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, digest->sum[0], digest->sum[1]);
}

void digest_close(struct digest *digest)
{
    if (!digest_is_done(digest))
        world_abandon_snapshot(digest->world);
    buffer_close(&digest->scratch);
}
