#include "store/mind/relocation.h"

#include "store/engine/renumbering.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/rewriting.h"
#include "store/mind/sightings/sightings.h"

#include <stdlib.h>

struct shift {
    struct world *world;
    struct entity *entity;
    const struct relocation *relocation;
    int64_t days, ticks;
};

static bool shift_episode(struct episode *episode, void *context)
{
    const struct shift *shift = context;
    episode->id = renumbering_find(shift->relocation->plan, episode->id);
    episode->parent = renumbering_find(shift->relocation->plan, episode->parent);
    episode->start += shift->ticks;
    episode->end += shift->ticks;
    episode->heard_at += shift->ticks;
    episode->companions = group_replacing(&shift->world->terms, episode->companions,
                                          shift->entity->id, shift->relocation->new_id);
    return true;
}

// On loan, if it is another.
static term_id shifted_attribute(const struct shift *shift, term_id attr)
{
    struct terms *terms = &shift->world->terms;
    struct half_day half;
    if (!whereabouts_parse(terms_text(terms, attr), &half))
        return attr;
    half.day += shift->days;
    term_id name = terms_lend(terms, whereabouts_name(terms, half));
    terms_release(terms, name);
    return name;
}

static bool shift_facet(struct facet *facet, void *context)
{
    const struct shift *shift = context;
    facet->attr = shifted_attribute(shift, facet->attr);
    facet->day += shift->days;
    if (facet->observed_at != FACET_NEVER_OBSERVED)
        facet->observed_at += shift->ticks;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        facet->pieces[i].t += shift->ticks;
        facet->pieces[i].origin.t += shift->ticks;
    }
    return true;
}

static int by_episode(const void *a, const void *b)
{
    return ORDER(((const struct rumour *)a)->episode, ((const struct rumour *)b)->episode);
}

static void shift_rumours(struct shift *shift, struct beliefs *beliefs)
{
    for (uint32_t i = 0; i < beliefs->rumour_count; i++) {
        struct rumour *rumour = &beliefs->rumours[i];
        rumour->episode = renumbering_find(shift->relocation->plan, rumour->episode);
        if (!rumour->culprit)
            continue;
        struct facet culprit;
        packed_facet_read(rumour->culprit, &culprit);
        shift_facet(&culprit, shift);
        rumour_store_culprit(shift->world, rumour, &culprit);
    }
    if (beliefs->rumour_count > 0)
        qsort(beliefs->rumours, beliefs->rumour_count, sizeof *beliefs->rumours, by_episode);
}

static void shift_beliefs(struct shift *shift, struct beliefs *beliefs)
{
    rewrite_facets(shift->world, beliefs, shift_facet, shift);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        if (model_at(beliefs, i)->news_day != MODEL_NO_NEWS)
            model_at(beliefs, i)->news_day += shift->days;
    }
    struct residue *residues = beliefs->residues.records;
    for (uint32_t i = 0; i < beliefs->residues.count; i++)
        residues[i].day += shift->days;
    for (struct lie *lie = beliefs->lies; lie && lie < beliefs->lies + beliefs->lie_count; lie++)
        terms_replace(&shift->world->terms, &lie->attr, shifted_attribute(shift, lie->attr));
    for (uint32_t i = 0; i < beliefs->covered_count; i++)
        beliefs->covered[i].day += shift->days;
    shift_rumours(shift, beliefs);
    for (uint32_t i = 0; i < beliefs->shared_count; i++)
        beliefs->shared[i].episode =
            renumbering_find(shift->relocation->plan, beliefs->shared[i].episode);
    shared_deeds_sort(beliefs);
}

static void shift_sightings(const struct shift *shift, struct sightings *sightings)
{
    sightings->latest += shift->ticks;
    for (uint32_t i = 0; i < sightings->count; i++) {
        sightings->items[i].t += shift->ticks;
        sightings->items[i].attended_at += shift->ticks;
    }
    for (uint32_t i = 0; i < sightings->use_count; i++)
        sightings->uses[i].day += shift->days;
}

static void shift_network(const struct shift *shift, struct network *network)
{
    int64_t steps = shift->days * NETWORK_STEPS_A_DAY;
    network->next_step += steps;
    for (size_t i = 0; i < NETWORK_CONTEXT_NODES; i++) {
        network->contexts[i].start = ticks_shifted(network->contexts[i].start, shift->ticks);
        network->contexts[i].end = ticks_shifted(network->contexts[i].end, shift->ticks);
    }
    struct network *old = memcpy(heap_zeroed(NULL, sizeof *old), network, sizeof *old);
    for (int64_t i = 0; i < NETWORK_RECORDED_STEPS; i++) {
        network->winners[floor_mod(i + steps, NETWORK_RECORDED_STEPS)] = old->winners[i];
        network->settings[floor_mod(i + steps, NETWORK_RECORDED_STEPS)] = old->settings[i];
    }
    heap_free(NULL, old);
}

static void shift_timing(const struct shift *shift, struct timing *timing)
{
    rewrite_diary(&shift->world->terms, &timing->diary, shift->days, NULL, NULL);
    timing->last_done = 0;
    timing->last_course = (struct course){0};
    timing->busy_until = ticks_shifted(timing->busy_until, shift->ticks);
    timing->habits.day += shift->days;
    if (timing->network)
        shift_network(shift, timing->network);
}

void relocate_mind(struct world *world, struct entity *entity, const struct relocation *relocation)
{
    struct shift shift = {world, entity, relocation, relocation->days,
                          relocation->days * world->rules->calendar.day_length};
    timing_stop(world, entity, world->clock);
    stack_stop(entity, world->clock);
    struct history *history = &entity->history;
    rewrite_episodes(world, history, true, shift_episode, &shift);
    // It may come from a later hour, and its next deeds here are not late for that.
    history->latest_start = min_i64(history->latest_start + shift.ticks, relocation->clock);
    if (entity->beliefs)
        shift_beliefs(&shift, entity->beliefs);
    if (entity->sightings)
        shift_sightings(&shift, entity->sightings);
    if (entity->timing)
        shift_timing(&shift, entity->timing);
}
