#include "store/engine/nights.h"

#include "store/mind/belief/culprits.h"
#include "store/mind/belief/opinion.h"
#include "store/mind/belief/tidying.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/sightings/sighting_loss.h"
#include "store/mind/timing/timing.h"

// A skip of more nights than this rolls the rest as one, so that no `advance` can take for ever.
#define MAX_PASSES 1000

// The first morning on which a deed leaves a residue. That day decides how far it has shrunk.
static int64_t next_residue_day(const struct entity *entity, const struct rules *rules)
{
    int64_t day = INT64_MAX;
    struct history_reader reader = history_read(&entity->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF && opinion_would_keep_residue(history_whole(&reader)))
            day = min_i64(day, forgetting_day(head, rules));
    }
    return day;
}

// Returns whether the next night must be taken alone: it has dice to roll or storings to add.
static bool take_pass(const struct night_pass *pass)
{
    struct entity *entity = pass->npc;
    stack_expire(entity, calendar_days_to_ticks(&pass->rules->calendar, pass->morning));
    forgetting_pass(pass->world, entity, pass->rules, pass->morning - pass->nights, pass->morning);
    forgetting_enforce_cap(pass->world, entity, pass->rules, pass->morning);
    if (entity->sightings)
        sightings_night(pass->world, entity, pass->rules, pass->morning);
    bool busy = entity->timing &&
                timing_night(pass->world, entity, pass->rules, pass->morning, pass->nights);
    if (!entity->beliefs)
        return busy;
    tidying_pass(pass);
    bool culprits_at_risk = culprits_pass(pass);
    return fallibility_pass(pass) || culprits_at_risk || busy;
}

// The first night stands alone, because it may find a mind over a cap that was just lowered. After
// that, nights in which nothing is left to chance cost no more than one, however many they are.
void nights_pass(struct world *world, struct entity *entity)
{
    const struct night *night = &world->night;
    struct night_pass pass = {world, entity, world_archetype_rules(world, night->rules, entity),
                              night->from_day + 1, 1};
    for (int passes = 1;; passes++) {
        bool alone = take_pass(&pass);
        if (pass.morning == night->to_day)
            break;
        int64_t next = night->to_day;
        if (passes < MAX_PASSES)
            next = min_i64(next, alone ? 0 : next_residue_day(entity, pass.rules));
        pass.nights = max_i64(next - pass.morning, 1);
        pass.morning += pass.nights;
    }
    history_trim(&entity->history, &world->heap);
}
