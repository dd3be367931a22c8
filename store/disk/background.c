// The work that a store does in small steps, for the worlds that have any.
#include "store/disk/replay_cost.h"
#include "store/disk/restore.h"
#include "store/disk/spans.h"
#include "store/disk/store.h"
#include "store/disk/world_ops.h"
#include "store/engine/delivery.h"
#include "store/engine/erasing.h"
#include "store/engine/full_pass.h"
#include "store/engine/journal.h"
#include "store/engine/mingling.h"
#include "store/engine/probe.h"
#include "store/engine/shrinking.h"

#define STEPS_A_TURN 64
#define STEPS_A_SORTING 8

void store_wake(struct store *store, struct stored_world *stored)
{
    if (!stored->is_busy)
        TAILQ_INSERT_TAIL(&store->busy, stored, among_busy);
    stored->is_busy = true;
}

void store_bring_up_to_date(struct store *store)
{
    for (uint32_t i = 0; i < store->worlds.count; i++) {
        struct stored_world *stored = store->worlds.by_row[i].stored;
        if (!world_bring_up_to_date(stored->world))
            store_wake(store, stored);
    }
}

static bool is_checkpoint_due(const struct store *store, const struct stored_world *stored)
{
    return stored->round_begun < store->checkpoint_round || stored->checkpoint_due ||
           !STAILQ_EMPTY(&stored->checkpoint_extras) || replay_is_too_long(store, stored);
}

void store_note_time(struct store *store)
{
    if (!store->has_commit) { // or else the database is the writer's
        litestream_note_time(&store->database);
        // The commit fails, so that a daemon which has been superseded says so at once.
        store->trim_due |= !litestream_check_owner(&store->database.folder, &(struct fault){0});
    }
    store->looks++;
    struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->busy, among_busy) {
        replay_note_time(store, stored);
        restore_watch(stored);
    }
}

void store_scrub(struct store *store, struct stored_world *stored)
{
    struct write write = {WRITE_SCRUB, .t = stored->world->clock};
    store_apply_own(store, stored, &write);
    world_op_finish(stored, &write, NULL);
}

static bool may_begin_checkpoint(const struct store *store, const struct stored_world *stored)
{
    return world_is_settled(stored->world) && !store->is_recovering;
}

static bool begin_checkpoint(const struct store *store, struct stored_world *stored)
{
    // Its own row is made at once, and may be large.
    if (!is_checkpoint_due(store, stored) || !(cache_has_room(stored) || store->failing))
        return false;
    stored->round_begun = store->checkpoint_round;
    bool has_news = stored_world_journal_bytes(stored) > 0 || stored->checkpoint_due ||
                    stored->evicted_bytes > 0 || !STAILQ_EMPTY(&stored->checkpoint_extras);
    if (has_news && !stored->damage)
        stored_world_begin_checkpoint(stored, (struct text){0});
    else
        stored->round_done = stored->round_begun;
    return true;
}

static bool work_on(struct store *store, struct stored_world *stored)
{
    struct world *world = stored->world;
    if (cache_work(stored)) {
        eviction_note_departure(&store->eviction);
        return true;
    }
    if (restore_work(stored) || stored_world_follow_renewal(stored))
        return true;
    // A checkpoint goes at the disk's pace, and so does a night that falls during it, as its visits
    // encode minds too. A failing disk has no pace, and a query may be waiting.
    if (stored->checkpointing && !cache_has_room(stored) && !store->failing && !world->cold.awaited)
        return false;
    if (stored->checkpointing && !world->cold.awaited) {
        stored_world_continue_checkpoint(stored);
        return true;
    }
    // It holds up the writes that would make room on a failing disk, so it does not wait for that.
    if (world->mingling && !world->cold.awaited && (cache_has_room(stored) || store->failing) &&
        mingling_step(world, false)) {
        // In the same step, as the next may be waiting to begin.
        if (may_begin_checkpoint(store, stored))
            begin_checkpoint(store, stored);
        return true;
    }
    if (world_work(world)) {
        // In the same step, before any scan can take hold of those who are erased.
        if (erasing_is_surveyed(world) && !store->is_recovering)
            store_scrub(store, stored);
        return true;
    }
    if (!may_begin_checkpoint(store, stored))
        return false;
    if (begin_checkpoint(store, stored) || delivery_work(world))
        return true;
    if (stored->leavers.size == 0 && world_should_shrink(world)) {
        world_shrink(world);
        return true;
    }
    if (spans_count(buffer_text(&stored->spans)) < SPANS_MANY || store->failing)
        return false;
    full_pass_renew(world, stored_world_prepare_renewal(stored));
    return true;
}

static bool free_some_discarded(struct store *store)
{
    struct buffer *discarded = &store->outbox.discarded;
    if (discarded->size == 0)
        return false;
    if (world_dismantle(BUFFER_ITEMS(discarded, void *)[BUFFER_COUNT(discarded, void *) - 1]))
        discarded->size -= sizeof(void *);
    return true;
}

static void send_to_back(struct store *store, struct stored_world *stored)
{
    TAILQ_REMOVE(&store->busy, stored, among_busy);
    TAILQ_INSERT_TAIL(&store->busy, stored, among_busy);
}

// A world gets a run of steps, or passing the idle ones would cost more than its work.
static bool work_on_next(struct store *store)
{
    if (store->steps % STEPS_A_TURN == 0 && !TAILQ_EMPTY(&store->busy))
        send_to_back(store, TAILQ_FIRST(&store->busy));
    const struct stored_world *last = TAILQ_LAST(&store->busy, stored_world_list);
    for (struct stored_world *stored = NULL; stored != last;) {
        stored = TAILQ_FIRST(&store->busy);
        if (work_on(store, stored)) {
            store_measure_world(store, stored);
            return true;
        }
        send_to_back(store, stored);
    }
    return false;
}

bool store_work(struct store *store)
{
    if (++store->steps % STEPS_A_SORTING == 0)
        heap_sort_freed();
    if (free_some_discarded(store))
        return true;
    // Neither may keep the other waiting.
    return store->steps % 2 ? eviction_work(store) || work_on_next(store)
                            : work_on_next(store) || eviction_work(store);
}

static bool is_at_rest(const struct store *store, const struct stored_world *stored)
{
    const struct world *world = stored->world;
    const struct cold *cold = &world->cold;
    bool has_readers = cold->pinned.size > 0 || cold->awaited || !LIST_EMPTY(&cold->scans) ||
                       world->probe || world->full_pass || stored->restore;
    bool has_writing = stored->ticket > store->commits_done || stored->leavers.size > 0 ||
                       stored->is_renewing || stored->round_done < store->checkpoint_round;
    return !has_readers && !has_writing && world_is_settled(world) && world_is_swept(world) &&
           world->broadcasts.left == 0 && !world_should_shrink(world) &&
           (stored->damage ||
            !(is_checkpoint_due(store, stored) || replay_is_noticeable(store, stored)));
}

bool store_end_turn(struct store *store)
{
    bool has_more = false;
    for (struct stored_world *stored = TAILQ_FIRST(&store->busy), *next; stored; stored = next) {
        next = TAILQ_NEXT(stored, among_busy);
        size_t pinned = stored->world->cold.pinned.size;
        cold_age_pins(stored->world);
        if (stored->world->cold.pinned.size < pinned)
            eviction_look_again(store);
        probe_age(stored->world);
        has_more |= erasing_age(stored->world);
        store_measure_world(store, stored);
        stored->is_busy = !is_at_rest(store, stored);
        if (!stored->is_busy)
            TAILQ_REMOVE(&store->busy, stored, among_busy);
    }
    return has_more;
}

struct reading_list *store_begin_reading(struct store *store)
{
    struct cache *cache = &store->cache;
    if (cache->is_reading)
        return NULL;
    struct stored_world *stored;
    TAILQ_FOREACH (stored, &store->busy, among_busy) {
        if (cache_take_wants(stored)) {
            send_to_back(store, stored);
            cache->is_reading = true;
            return &cache->list;
        }
    }
    return NULL;
}

void store_end_reading(struct store *store)
{
    struct cache *cache = &store->cache;
    struct stored_world *stored = store_world_at(store, cache->list.world);
    if (stored && stored->world->timeline == cache->list.timeline) {
        cache_deliver(stored);
        store_wake(store, stored);
        store_measure_world(store, stored);
    }
    reading_list_close(&cache->list);
    cache->is_reading = false;
    cache->lists_read++;
}
