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
    struct text id = terms_text(&world->terms, entity->id);
    if (!scan_claim(&digest->scan, id))
        return;
    buffer_add(&digest->scratch, id);
    row_put_head(world, entity, &digest->scratch);
    row_put_mind(world, entity, &digest->scratch);
    add_scratch(digest);
}

static void leave_out(void *context, struct text id)
{
    scan_claim(&((struct digest *)context)->scan, id);
}

void digest_begin(struct digest *digest, struct world *world)
{
    *digest = (struct digest){world, .scan.reads_minds = true};
    row_put_header(world, &digest->scratch);
    row_put_todays_census(world, &digest->scratch);
    add_scratch(digest);
    scan_begin(&digest->scan, world);
    world_begin_snapshot(world, (struct snapshot_pass){add_entity, leave_out, digest});
}

// The snapshot has had it while the scan woke it.
static int64_t count_effort(void *context, struct world *world, struct entity *entity)
{
    (void)context, (void)world;
    return effort_of_mind(entity);
}

enum scan_state digest_step(struct digest *digest)
{
    return scan_step(&digest->scan, digest->world, count_effort, NULL);
}

void digest_spell(const struct digest *digest, char text[DIGEST_TEXT_SIZE])
{
    snprintf(text, DIGEST_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, digest->sum[0], digest->sum[1]);
}

void digest_close(struct digest *digest)
{
    world_end_snapshot(digest->world);
    scan_close(&digest->scan);
    buffer_close(&digest->scratch);
}
