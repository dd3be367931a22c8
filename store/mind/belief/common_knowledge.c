#include "store/mind/belief/common_knowledge.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/group/group.h"
#include "store/mind/speech/speech.h"
#include "store/world/truth.h"

// The other, and then the roster of each of their groups, on loan. Gives 0 at the end.
static term_id hearer_at(struct world *world, term_id other, uint32_t place)
{
    if (place == 0)
        return other;
    struct term_list groups = profile_groups(truth_profile(world, other));
    return place <= groups.count ? group_roster_id(&world->terms, groups.ids[place - 1]) : 0;
}

enum grounds common_knowledge_with(const struct world *world, const struct entity *npc,
                                   term_id other, const struct episode *episode)
{
    const struct terms *terms = &world->terms;
    if (other == npc->id || other == episode->actor || episode_is_with(terms, episode, other))
        return GROUNDS_OWN;
    if (episode_is_a_line(episode))
        return speech_known_to(terms, speech_of(npc),
                               speech_find_at(speech_of(npc), episode->start, episode->id), other);
    if (episode_was_seen_by(terms, episode, other))
        return GROUNDS_SAW;
    enum exchange exchange = rumour_exchange(npc, episode->id, other);
    if (exchange == EXCHANGE_HEARD_FROM_THEM || rumour_source_of(npc, episode->id).teller == other)
        return GROUNDS_HEARD;
    if (exchange)
        return GROUNDS_TOLD;
    return shared_deeds_find(npc, episode->id, other) ? GROUNDS_SAW : GROUNDS_NONE;
}

enum grounds common_knowledge_of_deed(struct world *world, const struct entity *npc, term_id other,
                                      const struct episode *episode)
{
    enum grounds grounds = common_knowledge_with(world, npc, other, episode);
    term_id roster;
    for (uint32_t place = 1; !grounds && (roster = hearer_at(world, other, place)); place++)
        grounds = rumour_exchange(npc, episode->id, roster) ? GROUNDS_TOLD : GROUNDS_NONE;
    return grounds;
}

static bool has_told(const struct world *world, const struct entity *npc, struct told_fact fact)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    return told_notes_have(&beliefs->confided, &world->terms, fact) ||
           told_notes_have(&beliefs->chatted, &world->terms, fact);
}

enum grounds common_knowledge_was_said(const struct world *world, const struct entity *npc,
                                       term_id other, const struct facet_cursor *at)
{
    struct facet facet;
    facet_read(at, &facet);
    for (unsigned i = 0; i < facet.piece_count; i++) {
        if (facet.pieces[i].candidate == 0 && facet.pieces[i].source == other)
            return GROUNDS_HEARD;
    }
    struct told_fact fact = {other, at->model->subject.id, facet.attr, facet_value(&facet)};
    return has_told(world, npc, fact) ? GROUNDS_TOLD : GROUNDS_NONE;
}

// Whether it saw the other at the place, on the day or night of that look.
static bool was_beside(struct world *world, const struct entity *npc, term_id other,
                       const struct evidence *look)
{
    struct terms *terms = &world->terms;
    term_id attr = whereabouts_name(terms, half_day_at(&world->rules->calendar, look->t));
    struct facet_cursor at = facet_cursor_in(model_find(world, npc, other));
    bool was_there =
        facet_find_held(&at, attr, terms_find(terms, TERM_LABEL, terms_text(terms, look->place)));
    terms_release(terms, attr);
    if (!was_there)
        return false;
    struct facet whereabouts;
    facet_read(&at, &whereabouts);
    return facet_has_evidence(&whereabouts, 0, EVIDENCE_OBSERVATION);
}

static bool saw_together(struct world *world, const struct entity *npc, term_id other,
                         const struct facet_cursor *at)
{
    struct facet facet;
    facet_read(at, &facet);
    for (const struct evidence *piece = facet.pieces; piece < facet.pieces + facet.piece_count;
         piece++) {
        if (piece->candidate == 0 && piece->recalled_type == EVIDENCE_OBSERVATION && piece->place &&
            was_beside(world, npc, other, piece))
            return true;
    }
    return false;
}

static bool has_told_any(struct world *world, const struct entity *npc, struct told_fact fact)
{
    term_id other = fact.hearer;
    for (uint32_t place = 0; (fact.hearer = hearer_at(world, other, place)); place++) {
        if (has_told(world, npc, fact))
            return true;
    }
    return false;
}

static enum grounds of_belief(struct world *world, const struct entity *npc, term_id other,
                              const struct facet_cursor *at)
{
    term_id subject = at->model->subject.id;
    if (other == subject || other == npc->id)
        return GROUNDS_OWN;
    enum grounds grounds = common_knowledge_was_said(world, npc, other, at);
    if (grounds)
        return grounds;
    if (has_told_any(world, npc,
                     (struct told_fact){other, subject, at->head.attr, at->head.believed.value}))
        return GROUNDS_TOLD;
    return saw_together(world, npc, other, at) ? GROUNDS_SAW : GROUNDS_NONE;
}

enum grounds common_knowledge_of_fact(struct world *world, const struct entity *npc, term_id other,
                                      term_id subject, struct text attr)
{
    const struct terms *terms = &world->terms;
    for (struct facet_cursor at = facet_cursor_in(model_find(world, npc, subject));
         facet_next(&at);) {
        enum grounds grounds = at.head.believed.value && facet_is_named(terms, &at.head, attr)
                                   ? of_belief(world, npc, other, &at)
                                   : GROUNDS_NONE;
        if (grounds)
            return grounds;
    }
    struct attribute_list own = profile_find(terms, subject == npc->id ? npc->profile : NULL, attr);
    for (uint32_t i = 0; i < own.count; i++) {
        if (has_told_any(world, npc,
                         (struct told_fact){other, subject, own.items[i].name, own.items[i].value}))
            return GROUNDS_TOLD;
    }
    return other == subject ? GROUNDS_OWN : GROUNDS_NONE;
}
