#include "store/disk/rebuild.h"

#include "store/engine/journal.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"

bool world_damaged(struct text world_name, const char *what, struct fault *fault)
{
    return fault_set(fault, FAULT_DAMAGED, NULL, "in the world \"%.*s\", %s",
                     TEXT_QUOTE(world_name), what);
}

static bool take_checkpoint(struct rebuild *rebuild, const struct change *row)
{
    rebuild->begun = true;
    rebuild->generation = row->generation;
    rebuild->base = row->base;
    rebuild->first_batch = row->batch;
    rebuild->expected_mind_sum = row->mind_sum;
    bool is_save = row->key_size > 0;
    struct text owner = is_save ? change_key(row) : rebuild->world_name;
    if (row->checksum != checksum_of(change_body(row), owner, row->generation, row->batch))
        return false;
    struct codec codec = codec_reader(NULL, NULL, change_body(row));
    return row_load_header(rebuild->world, codec_bytes(&codec, (struct text){0})) &&
           row_load_origins(rebuild->world, codec_bytes(&codec, (struct text){0})) &&
           (is_save || row_load_senders(rebuild->world, codec_bytes(&codec, (struct text){0}))) &&
           codec_finish(&codec);
}

struct entity *rebuild_lone_mind(struct world *world, struct text body)
{
    world->last_episode_id = EPISODE_MAX_ID;
    return row_load_entity(world, body);
}

static bool take_mind(struct rebuild *rebuild, const struct change *row)
{
    if (row->checksum != checksum_of(change_body(row), change_key(row), row->generation, 0))
        return false;
    struct entity *entity = row_load_entity(rebuild->world, change_body(row));
    if (!entity)
        return false;
    entity->saved_checksum = row->checksum;
    rebuild->mind_sum ^= row->checksum;
    rebuild->last_id.size = 0;
    buffer_add(&rebuild->last_id, change_key(row));
    return true;
}

bool rebuild_take(struct rebuild *rebuild, struct change_list *rows, struct fault *fault)
{
    struct change *row = STAILQ_FIRST(rows);
    STAILQ_REMOVE_HEAD(rows, in_order);
    const char *damage = NULL;
    if (row->kind == CHANGE_MIND && !take_mind(rebuild, row))
        damage = "a mind fails its checks";
    if (row->kind == CHANGE_CHECKPOINT && !rebuild->begun && !take_checkpoint(rebuild, row))
        damage = row->key_size > 0 ? "a save fails its checks" : "the checkpoint fails its checks";
    heap_free(NULL, row);
    return !damage || world_damaged(rebuild->world_name, damage, fault);
}

bool rebuild_check(const struct rebuild *rebuild, struct fault *fault)
{
    return rebuild->mind_sum == rebuild->expected_mind_sum ||
           world_damaged(rebuild->world_name, "minds are missing from the checkpoint", fault);
}
