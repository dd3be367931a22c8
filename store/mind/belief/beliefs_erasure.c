// Takes somebody who is erased out of a mind's beliefs and rumours.
#include "store/mind/belief/model.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/parts.h"

static bool scrub_evidence(const struct scrub *scrub, struct facet *facet)
{
    bool touched = false;
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        touched |= scrub_replace(&piece->source, scrub->id, scrub->someone);
        touched |= scrub_replace(&piece->origin.npc, scrub->id, scrub->someone);
        touched |= scrub_replace(&piece->place, scrub->id, 0);
    }
    return touched;
}

// The believed culprit must be another.
static bool scrub_suspects(struct facet *facet, term_id value)
{
    bool touched = scrub_replace(&facet->predecessor, value, 0);
    for (unsigned candidate = facet->candidate_count; candidate-- > 1;) {
        if (facet->candidates[candidate].value == value) {
            facet_remove_candidate(facet, candidate);
            touched = true;
        }
    }
    return touched;
}

static bool scrub_culprit(const struct scrub *scrub, struct rumour_draft *draft)
{
    struct rumour *rumour = &draft->at.rumour;
    if (rumour->culprit_form == CULPRIT_IMPLIED)
        return false;
    struct facet culprit;
    culprit_read(draft->ids, rumour, NULL, &culprit);
    bool was_suspected = scrub_suspects(&culprit, scrub->id);
    bool had_told = scrub_evidence(scrub, &culprit);
    if (was_suspected || had_told)
        culprit_write(draft->ids, &scrub->world->terms, rumour, rumour->culprit_form, &culprit,
                      draft->culprit);
    return had_told;
}

bool rumour_scrub(const struct scrub *scrub, uint64_t episode)
{
    if (!name_table_find(&beliefs_of(scrub->npc)->names.ids, scrub->id))
        return false;
    struct rumour_draft draft;
    rumour_open(&draft, scrub->world, scrub->npc, episode);
    if (draft.at.size == 0)
        return false;
    rumour_forget_told(&draft, scrub->id);
    bool passed_through = name_table_term(draft.ids, draft.at.rumour.source) == scrub->id;
    if (passed_through)
        rumour_set_source(&draft, (struct rumour_source){scrub->someone, draft.at.rumour.hops});
    passed_through |= scrub_culprit(scrub, &draft);
    rumour_close(&draft);
    return passed_through;
}

// What a mind holds of one attribute. Whereabouts are ids of places, and no values of theirs.
static bool drops_belief(const struct scrub *scrub, term_id attr, term_id value, bool grounded)
{
    const struct terms *terms = &scrub->world->terms;
    struct half_day half;
    if (whereabouts_parse(terms_text(terms, attr), &half))
        return text_equal(terms_text(terms, value), terms_text(terms, scrub->id));
    return scrub_drops_value(value, scrub->screen) ||
           (!grounded && screen_finds_copy(scrub->screen, attr, value));
}

static bool drops_candidate(const struct scrub *scrub, const struct facet *facet,
                            unsigned candidate)
{
    return drops_belief(scrub, facet->attr, facet->candidates[candidate].value,
                        candidate_is_grounded(facet, candidate));
}

static bool scrub_facet(struct facet *facet, void *context)
{
    const struct scrub *scrub = context;
    if (drops_candidate(scrub, facet, 0) ||
        (!(facet->flags & FACET_WHEREABOUTS) && scrub_drops_name(facet->attr, scrub->screen)))
        return false;
    if (drops_belief(scrub, facet->attr, facet->predecessor, false))
        facet->predecessor = 0;
    for (unsigned candidate = facet->candidate_count; candidate-- > 1;) {
        if (drops_candidate(scrub, facet, candidate))
            facet_remove_candidate(facet, candidate);
    }
    scrub_evidence(scrub, facet);
    return true;
}

static void scrub_notes(const struct scrub *scrub, struct beliefs *beliefs)
{
    struct terms *terms = &scrub->world->terms;
    for (uint32_t i = beliefs->lie_count; i-- > 0;) {
        const struct lie *lie = &beliefs->lies[i];
        if (lie->hearer == scrub->id || lie->subject == scrub->id ||
            scrub_drops_name(lie->attr, scrub->screen) ||
            drops_belief(scrub, lie->attr, lie->value, false)) {
            lie_release(terms, lie);
            array_close_gap(beliefs->lies, &beliefs->lie_count, i, sizeof *lie);
        }
    }
    for (uint32_t i = beliefs->covered_count; i-- > 0;) {
        const struct covered_topic *topic = &beliefs->covered[i];
        if (topic->partner == scrub->id || topic->subject == scrub->id) {
            covered_topic_release(terms, topic);
            array_close_gap(beliefs->covered, &beliefs->covered_count, i, sizeof *topic);
        }
    }
}

void beliefs_erase(const struct scrub *scrub)
{
    struct beliefs *beliefs = scrub->npc->mind->beliefs;
    struct world *world = scrub->world;
    struct relation *relation =
        sorted_map_find(&beliefs->relations, sizeof *relation, &world->terms, scrub->id);
    if (relation) {
        terms_release(&world->terms, relation->kind);
        sorted_map_remove(&beliefs->relations, sizeof *relation, &world->terms, relation);
    }
    struct relation *others = beliefs->relations.records;
    for (uint32_t i = 0; i < beliefs->relations.count; i++) {
        if (scrub_drops_name(others[i].kind, scrub->screen))
            terms_replace(&world->terms, &others[i].kind, 0);
    }
    for (struct facet_cursor at = facet_cursor_in(model_find(world, scrub->npc, scrub->id));
         facet_next(&at);)
        model_remove(world, beliefs, &at);
    models_rewrite(world, beliefs, scrub_facet, (void *)scrub);
    residues_clear(world, scrub->npc, scrub->id);
    scrub_notes(scrub, beliefs);
    shared_deeds_drop_person(world, scrub->npc, scrub->id);
}
