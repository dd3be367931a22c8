#include "store/language/reply/world_search.h"

#include "store/language/parse/topic.h"
#include "store/language/render/times.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/model.h"
#include "store/mind/sightings/search.h"

// Between equals, the closer to the deed, and then the first by id.
static void offer(struct world_search *world_search, struct text npc, const struct episode *found)
{
    const struct episode *best = &world_search->best;
    bool is_better = world_search->npc.size == 0 || topic_prefers(found, best, false);
    if (!is_better && !topic_prefers(best, found, false))
        is_better = found->via != best->via
                        ? found->via < best->via
                        : text_compare(npc, buffer_text(&world_search->npc)) < 0;
    if (!is_better)
        return;
    world_search->best = (struct episode){found->id, .start = found->start,
                                          .importance = found->importance, .via = found->via};
    world_search->npc.size = 0;
    buffer_add(&world_search->npc, npc);
}

static void offer_lead(struct world_search *world_search, const struct world *world,
                       const struct entity *npc, struct cue *cue, struct lead lead)
{
    struct cue_match match = cue_match(cue, world, lead.subject);
    if (cue_is_met(cue, match.found))
        offer(world_search, terms_text(&world->terms, npc->id),
              &(struct episode){
                  .start = lead.t, .importance = match.extra == 0, .via = (uint8_t)lead.via});
}

static void offer_sightings(struct world_search *world_search, const struct world *world,
                            const struct entity *npc, const struct deed_search *search)
{
    const struct sightings *sightings = sightings_of(npc);
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct lead lead = search_lead(sightings, i);
        if (period_overlaps(&search->period, &world->rules->calendar, lead.t, lead.t + 1))
            offer_lead(world_search, world, npc, search->cue, lead);
    }
}

static void offer_whereabouts(struct world_search *world_search, const struct world *world,
                              const struct entity *npc, const struct deed_search *search)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        struct shortlist leads = search_shortlist(1);
        inquiry_whereabouts(world, npc, model_at(beliefs, i)->subject.id, &search->period, &leads);
        const struct lead *latest = shortlist_finish(&leads);
        if (leads.count > 0)
            offer_lead(world_search, world, npc, search->cue, *latest);
        shortlist_close(&leads);
    }
}

// Whoever was seen at a deed was seen at its place.
static void offer_doers(struct world_search *world_search, const struct world *world,
                        const struct entity *npc, const struct deed_search *search)
{
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SAW || !episode_is_within(world, head, &search->period))
            continue;
        const struct episode *deed = history_whole(&reader);
        if (deed->place)
            offer_lead(world_search, world, npc, search->cue,
                       (struct lead){deed->actor, .t = deed->start, .via = VIA_SAW});
    }
}

// Returns how many memories it read.
static size_t ask_mind(struct world_search *world_search, const struct world *world,
                       const struct entity *npc, const struct deed_search *search,
                       bool for_sightings)
{
    if (!for_sightings) {
        struct episode found;
        if (topic_find_deed(world, npc, search, &found))
            offer(world_search, terms_text(&world->terms, npc->id), &found);
        return npc->mind->history.count;
    }
    offer_sightings(world_search, world, npc, search);
    offer_whereabouts(world_search, world, npc, search);
    offer_doers(world_search, world, npc, search);
    return sightings_of(npc)->count + beliefs_of(npc)->models.count + npc->mind->history.count;
}

struct step {
    struct world_search *world_search;
    const struct question *question;
    struct text words;
    struct cue cue;
    uint32_t destroyed; // of the world's terms, when the cue was made
};

static int64_t ask_next(void *context, struct world *world, struct entity *npc)
{
    struct step *step = context;
    // The cue knows terms by their ids, which a night or an eviction may have given to others.
    if (step->destroyed != world->terms.destroyed) {
        cue_close(&step->cue);
        cue_init(&step->cue, step->words);
        step->destroyed = world->terms.destroyed;
    }
    struct deed_search search = {
        &step->cue, question_period(&world->rules->calendar, world->clock, step->question), ~0U};
    return 2 * (int64_t)ask_mind(step->world_search, world, npc, &search,
                                 step->question->kind == QUESTION_WHERE);
}

enum scan_state world_search_step(struct world_search *world_search, struct world *world,
                                  const struct question *question)
{
    struct step step = {world_search, question, question->topic,
                        .destroyed = world->terms.destroyed};
    if (!text_take_prefix(&step.words, "happen ")) // which says nothing of a deed
        text_take_prefix(&step.words, "be ");
    cue_init(&step.cue, step.words);
    world_search->scan.reads_minds = true;
    enum scan_state state = scan_step(&world_search->scan, world, ask_next, &step);
    cue_close(&step.cue);
    return state;
}

void world_search_close(struct world_search *world_search)
{
    scan_close(&world_search->scan);
    buffer_close(&world_search->npc);
}
