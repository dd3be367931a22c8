#include "store/disk/eviction.h"

#include "store/disk/store.h"

#define LOOKS_A_STEP 64
// The first round may only find that all have been used.
#define ROUNDS_TO_BE_SURE 3

static bool is_needed(const struct store *store)
{
    size_t leaving = store->cache.leaving_bytes;
    return store->world_bytes > leaving && store->world_bytes - leaving > store->cache.max_bytes;
}

static void go_to_next_world(struct store *store)
{
    struct eviction *eviction = &store->eviction;
    if (++eviction->world >= store->worlds.count) {
        eviction->world = 0;
        eviction->is_stuck |= ++eviction->idle_rounds == ROUNDS_TO_BE_SURE;
        eviction->fixed_bytes = eviction->has_met_any ? 0 : store->world_bytes;
        eviction->has_met_any = false;
    }
    eviction->left = UINT32_MAX;
}

// True if it spent time on the entity.
static bool consider(struct store *store, struct stored_world *stored, struct entity *entity)
{
    struct eviction *eviction = &store->eviction;
    bool is_spared = entity->is_used && !entity->is_leaving;
    if (is_spared)
        entity->is_used = false;
    bool can_be_written = !store->failing && cache_has_room(stored);
    if (is_spared || entity->is_leaving || !world_may_unload(stored->world, entity) ||
        (entity->changed && !can_be_written))
        return false;
    eviction->left += !cache_evict(stored, entity);
    eviction_note_departure(eviction);
    store_wake(store, stored);
    store_measure_world(store, stored);
    return true;
}

bool eviction_work(struct store *store)
{
    struct eviction *eviction = &store->eviction;
    if (store->world_bytes < eviction->fixed_bytes) // as after a replay, or a `drop`
        eviction->fixed_bytes = store->world_bytes;
    if (!is_needed(store) || eviction->idle_rounds >= ROUNDS_TO_BE_SURE ||
        (store->outbox.checkpoint_bytes > OUTBOX_ROW_BYTES && !store->failing))
        return false;
    for (unsigned i = 0; i < LOOKS_A_STEP && eviction->idle_rounds < ROUNDS_TO_BE_SURE; i++) {
        struct stored_world *stored = eviction->world < store->worlds.count
                                          ? store->worlds.by_row[eviction->world].stored
                                          : NULL;
        uint32_t count = stored ? stored->world->entity_count : 0;
        eviction->left = eviction->left < count ? eviction->left : count;
        if (eviction->left == 0) {
            go_to_next_world(store);
            continue;
        }
        eviction->has_met_any = true;
        eviction->fixed_bytes = 0;
        if (consider(store, stored, stored->world->entities[--eviction->left].entity))
            break;
    }
    return true;
}

bool eviction_is_making_room(const struct store *store)
{
    return (store->cache.leaving_bytes > 0 && !store->failing) ||
           (is_needed(store) && !store->eviction.is_stuck);
}

void eviction_look_again(struct store *store)
{
    if (store->eviction.idle_rounds >= ROUNDS_TO_BE_SURE)
        store->eviction.idle_rounds = 0;
}
