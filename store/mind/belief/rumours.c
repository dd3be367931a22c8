#include "store/mind/belief/rumours.h"

#include "store/mind/belief/packed_facet.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"

// Where it is, or would go.
static uint32_t place_of(const struct beliefs *beliefs, uint64_t episode)
{
    uint32_t low = 0;
    for (uint32_t high = beliefs->rumour_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (beliefs->rumours[middle].episode < episode)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct rumour *rumour_find(const struct entity *npc, uint64_t episode)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    uint32_t place = place_of(beliefs, episode);
    bool found = place < beliefs->rumour_count && beliefs->rumours[place].episode == episode;
    return found ? &beliefs->rumours[place] : NULL;
}

struct rumour *rumour_open(struct world *world, struct entity *npc, uint64_t episode)
{
    struct beliefs *beliefs = beliefs_edit(world, npc);
    uint32_t place = place_of(beliefs, episode);
    if (!rumour_find(npc, episode)) {
        HEAP_RESERVE(&world->heap, beliefs->rumours, beliefs->rumour_capacity,
                     beliefs->rumour_count + 1);
        array_open_gap(beliefs->rumours, &beliefs->rumour_count, place, sizeof *beliefs->rumours);
        beliefs->rumours[place] = (struct rumour){episode};
    }
    return &beliefs->rumours[place];
}

static void free_culprit(struct world *world, struct rumour *rumour)
{
    if (rumour->culprit)
        packed_facet_release(&world->terms, rumour->culprit);
    heap_free(&world->heap, rumour->culprit);
}

void rumour_drop(struct world *world, struct entity *npc, uint64_t episode)
{
    shared_deeds_drop(world, npc, episode, 0);
    struct rumour *rumour = rumour_find(npc, episode);
    if (!rumour)
        return;
    free_culprit(world, rumour);
    for (uint32_t i = 0; i < rumour->told_count; i++)
        terms_release(&world->terms, rumour->told[i]);
    heap_free(&world->heap, rumour->told);
    terms_release(&world->terms, rumour->source);
    struct beliefs *beliefs = beliefs_edit(world, npc);
    array_close_gap(beliefs->rumours, &beliefs->rumour_count, (size_t)(rumour - beliefs->rumours),
                    sizeof *rumour);
}

// Most deeds are never talked about, so their one piece of evidence is not stored.
static void imply_culprit(const struct entity *npc, const struct episode *episode,
                          const struct rules *rules, struct facet *culprit)
{
    bool own = episode->via == VIA_SELF;
    facet_init(culprit, 0, 0, calendar_day(&rules->calendar, episode->start));
    facet_weigh(culprit, episode_actor(episode, npc->id),
                evidence_first_hand(own ? EVIDENCE_REFLECTION : EVIDENCE_OBSERVATION,
                                    episode->start, episode->place,
                                    own ? rules->evidence.reflection : rules->evidence.observation),
                rules);
    if (own || (episode->flags & EPISODE_PINNED))
        culprit->flags |= FACET_PINNED;
}

// What is remembered for good must not fade until any stranger's word outweighs it.
static void keep_sight_fresh(struct facet *culprit, const struct rules *rules)
{
    struct evidence *sight = &culprit->pieces[0];
    if (sight->type != EVIDENCE_OBSERVATION || sight->candidate != 0)
        return;
    candidate_add(culprit->candidates, (float)rules->evidence.observation, sight->strength);
    sight->strength = fmaxf((float)rules->evidence.observation, sight->strength);
}

void rumour_read_culprit(const struct entity *npc, const struct episode *episode,
                         const struct rules *rules, int64_t today, struct facet *culprit)
{
    const struct rumour *rumour = rumour_find(npc, episode->id);
    if (rumour && rumour->culprit)
        packed_facet_read(rumour->culprit, culprit);
    else
        imply_culprit(npc, episode, rules, culprit);
    facet_age(culprit, rules, today);
    if (episode->via == VIA_SAW && forgetting_is_landmark(episode, rules))
        keep_sight_fresh(culprit, rules);
}

void rumour_store_culprit(struct world *world, struct rumour *rumour, const struct facet *culprit)
{
    uint8_t packed[PACKED_FACET_MAX];
    size_t size = packed_facet_write(&world->terms, culprit, packed);
    free_culprit(world, rumour);
    rumour->culprit = memcpy(heap_zeroed(&world->heap, size), packed, size);
}

void rumours_rewrite_culprits(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                              void *context)
{
    for (uint32_t i = 0; i < beliefs->rumour_count; i++) {
        if (!beliefs->rumours[i].culprit)
            continue;
        struct facet culprit;
        packed_facet_read(beliefs->rumours[i].culprit, &culprit);
        edit(&culprit, context);
        rumour_store_culprit(world, &beliefs->rumours[i], &culprit);
    }
}

void rumour_blame(struct episode *episode, term_id actor)
{
    term_id truth = episode->true_actor ? episode->true_actor : episode->actor;
    episode->actor = actor;
    episode->true_actor = truth == actor ? 0 : truth;
}

bool rumour_was_told(const struct rumour *rumour, term_id hearer)
{
    return rumour && term_list_has((struct term_list){rumour->told, rumour->told_count}, hearer);
}

void rumour_note_told(struct world *world, struct rumour *rumour, term_id hearer, int64_t most)
{
    if (rumour_was_told(rumour, hearer))
        return;
    while (rumour->told_count >= most) {
        terms_release(&world->terms, rumour->told[0]);
        array_close_gap(rumour->told, &rumour->told_count, 0, sizeof *rumour->told);
    }
    rumour->told =
        heap_resize(&world->heap, rumour->told, (rumour->told_count + 1) * sizeof *rumour->told);
    rumour->told[rumour->told_count++] = terms_retain(&world->terms, hearer);
}
