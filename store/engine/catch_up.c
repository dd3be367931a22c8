#include "store/engine/catch_up.h"

#include "store/engine/delivery.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/erasure/scrubbing.h"
#include "store/mind/opinion/residues.h"

// Returns whether the next night must be taken alone.
static bool pass_to(struct world *world, struct entity *entity, const struct rules *rules,
                    int64_t morning, int64_t *effort)
{
    struct night_pass pass = {world, entity, rules, morning, morning - entity->day};
    *effort -= effort_of_mind(entity);
    entity->day = morning;
    bool had_changed = entity->changed;
    bool goes_alone = mind_night(&pass);
    if (entity->changed && !had_changed)
        entity_count_as_changed(world, entity);
    return goes_alone;
}

// A night comes alone first, as it may find a mind over a cap that was just lowered. Those after it
// in which nothing is left to chance have the same effect together, and cost no more than one.
static bool pass_nights(struct world *world, struct entity *entity, int64_t to_day, int64_t *effort)
{
    while (entity->day < to_day) {
        if (*effort <= 0)
            return false;
        const struct era *era = eras_after(&world->eras, entity->day);
        const struct rules *rules = world_archetype_rules(world, era->rules, entity);
        bool goes_alone = !era->is_leap && pass_to(world, entity, rules, entity->day + 1, effort);
        int64_t last = min_i64(era->last_day, to_day);
        if (goes_alone || entity->day == last)
            continue;
        last = min_i64(last, residues_next_day(entity, rules));
        pass_to(world, entity, rules, max_i64(last, entity->day + 1), effort);
    }
    return true;
}

// Its nights up to that day, with the broadcasts before that number among them.
static bool pass_until(struct world *world, struct entity *entity, int64_t day, uint64_t number,
                       int64_t *effort)
{
    const struct broadcasts *all = &world->broadcasts;
    for (; entity->broadcasts_seen < number; entity->broadcasts_seen++) {
        const struct broadcast *next = &all->items[entity->broadcasts_seen - broadcasts_first(all)];
        if (--*effort < 0)
            return false;
        if (!delivery_concerns(world, next, entity))
            continue;
        if (!pass_nights(world, entity, calendar_day(&next->rules->calendar, next->clock),
                         effort) ||
            *effort <= 0)
            return false;
        stack_expire(entity, next->clock);
        *effort -= delivery_make(world, next, entity);
    }
    return pass_nights(world, entity, day, effort);
}

// One that is not whole may become so between two calls, so it is done in one.
static bool renew(struct world *world, struct entity *entity, int64_t *effort)
{
    const struct renewal *renewal = &world->renewal;
    while (renewal->erasures && scrubbing_step(world, entity, renewal->erasures)) {
        *effort -= effort_of_mind(entity);
        if (*effort <= 0 && entity->is_whole)
            return false;
    }
    entity->renewals_seen = renewal->number;
    entity->changed = entity->is_whole;
    entity->saved_checksum = 0;
    return true;
}

static void give_to_snapshot(struct world *world, struct entity *entity)
{
    entity->snapshots_seen = world->snapshot.number;
    if (world->snapshot.capture && entity->is_whole)
        world->snapshot.capture(world->snapshot.context, world, entity);
}

void world_capture(struct world *world, struct entity *entity)
{
    if (entity->snapshots_seen != world->snapshot.number && !world->snapshot.skip)
        give_to_snapshot(world, entity);
}

// A renewal begins only in a settled world, so it is older than any snapshot under way.
static bool wake(struct world *world, struct entity *entity, int64_t *effort)
{
    entity->day = entity->is_whole ? max_i64(entity->day, world->eras.first_day) : world->today;
    uint64_t least =
        entity->is_whole ? broadcasts_first(&world->broadcasts) : world->broadcasts.end;
    if (entity->broadcasts_seen < least)
        entity->broadcasts_seen = least;
    world_capture(world, entity);
    if (entity->renewals_seen != world->renewal.number) {
        if (!pass_until(world, entity, world->renewal.day, world->renewal.broadcasts, effort) ||
            *effort <= 0 || !renew(world, entity, effort))
            return false;
    }
    if (entity->snapshots_seen != world->snapshot.number) {
        if (!pass_until(world, entity, world->snapshot.day, world->snapshot.broadcasts, effort))
            return false;
        stack_expire(entity, world->snapshot.clock);
        give_to_snapshot(world, entity);
    }
    if (!pass_until(world, entity, world->today, world->broadcasts.end, effort))
        return false;
    stack_expire(entity, world->clock);
    return true;
}

bool world_wake(struct world *world, struct entity *entity, int64_t *effort)
{
    entity->copy_number = 0;
    world->cold.is_waking = true;
    int64_t before = *effort;
    bool is_awake = wake(world, entity, effort);
    world->effort_spent += (uint64_t)(before - *effort);
    world->cold.is_waking = false;
    return is_awake;
}

void world_wake_fully(struct world *world, struct entity *entity)
{
    world_wake(world, entity, &(int64_t){INT64_MAX});
}

void world_catch_up(struct world *world, struct entity *entity)
{
    if (!entity->is_whole)
        cold_look_up(world, entity->id, true);
    world_wake_fully(world, entity);
}

bool world_prepare(struct world *world, term_id id, bool whole, int64_t *effort)
{
    if (!cold_request(world, id, whole))
        return false;
    const struct term *term = terms_get(&world->terms, id);
    if (term->marks & MARKS_OF_FAILURE)
        cold_look_up(world, id, whole);
    struct entity *entity = term->owner;
    if (!entity)
        return true;
    entity->is_used = true;
    entity->midnight_used = world->midnights;
    bool is_behind = whole ? world_has_left_behind(world, entity)
                           : entity->renewals_seen != world->renewal.number;
    if (!is_behind || world_wake(world, entity, effort))
        return true;
    terms_replace(&world->terms, &world->cold.awaited, id);
    return false;
}
