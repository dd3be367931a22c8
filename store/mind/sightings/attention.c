#include "store/mind/sightings/attention.h"

#include "store/mind/episodic/stack.h"
#include "store/mind/sightings/sighting_loss.h"

// One for each different thing in view.
struct candidate {
    struct thing_in_view thing;
    millionths saliency;
    bool sought, in_field, noticed;
};

struct view {
    const struct look *look;
    int64_t t;
    struct keymap numbers; // of the candidates, by their ids
    struct candidate *candidates;
};

static bool is_refuted(const struct sighting *sighting, const void *context)
{
    const struct view *view = context;
    return sighting->place == view->look->place && sighting->t <= view->t &&
           keymap_find(&view->numbers, sighting->object) == KEYMAP_ABSENT;
}

static void size_up(struct view *view, const struct world *world, const struct entity *npc,
                    const struct quarry *quarry)
{
    for (uint32_t i = 0; i < view->look->thing_count; i++) {
        struct thing_in_view thing = view->look->things[i];
        view->candidates[keymap_add(&view->numbers, thing.id)] = (struct candidate){
            thing, sightings_saliency(world, npc, thing.id), quarry_fits(quarry, thing.id)};
    }
    const struct sightings *sightings = sightings_of(npc);
    for (uint32_t i = 0; i < sightings->count; i++) {
        const struct sighting *each = &sightings->items[i];
        if (each->recalled || !sighting_is_in_field(each, world_rules_of(world, npc), view->t))
            continue;
        uint32_t number = keymap_find(&view->numbers, each->object);
        if (number != KEYMAP_ABSENT)
            view->candidates[number].in_field = true;
    }
}

// The most salient of those that are sought, or else of those that are new. Of equals, the first.
static struct candidate *pick(const struct view *view, bool sought, millionths threshold)
{
    struct candidate *best = NULL;
    for (struct candidate *each = view->candidates; each < view->candidates + view->numbers.count;
         each++) {
        bool eligible = sought ? each->sought : !each->in_field && each->saliency >= threshold;
        if (eligible && !each->noticed && (!best || each->saliency > best->saliency))
            best = each;
    }
    return best;
}

static void call_to_mind(struct entity *npc, const struct quarry *quarry, struct look *look,
                         int64_t t)
{
    const struct sightings *sightings = sightings_of(npc);
    struct sighting *best = NULL;
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct sighting *each = &sightings->items[i];
        if (each->place && (!best || each->t >= best->t) && quarry_fits(quarry, each->object))
            best = each;
    }
    if (!best)
        return;
    best->recalled = true;
    best->attended_at = max_i64(best->attended_at, t);
    look->remembered = search_lead(sightings, (uint32_t)(best - sightings->items));
}

void attention_look(struct world *world, struct look *look, int64_t t)
{
    struct entity *npc = entity_edit(world, look->npc);
    const struct rules *rules = world_rules_of(world, npc);
    struct quarry quarry = quarry_of(world, npc, look->sought_object, look->sought_task);
    struct view view = {look, t, keymap_of(look->thing_count),
                        heap_zeroed(NULL, look->thing_count * sizeof(struct candidate))};
    size_up(&view, world, npc, &quarry);
    if (look->place)
        sightings_remove_if(world, npc, is_refuted, &view);

    struct candidate *found = pick(&view, true, 0);
    for (int64_t i = 0; i < rules->attention.per_look; i++) {
        struct candidate *next =
            i == 0 && found ? found : pick(&view, false, rules->attention.threshold);
        if (!next)
            break;
        next->noticed = true;
        feed_noticed(&world->feed, next->thing.id);
    }
    uint8_t discretion = (uint8_t)stack_discretion(&npc->mind->history);
    // What is in the field already is rehearsed, and needs no attention.
    for (const struct candidate *each = view.candidates;
         each < view.candidates + view.numbers.count; each++) {
        if (each->noticed || each->in_field)
            sightings_note(world, npc,
                           (struct sighting){t, t, each->thing.id, look->place, each->thing.state,
                                             (unsigned)each->saliency & INT32_MAX,
                                             .discretion = discretion});
    }
    if (!found && (look->sought_object || look->sought_task))
        call_to_mind(npc, &quarry, look, t);
    heap_free(NULL, view.candidates);
    keymap_close(&view.numbers);
    quarry_close(&quarry);
}
