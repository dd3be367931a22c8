#include "store/mind/scrubbing.h"

#include "store/mind/belief/opinion.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/context/context.h"
#include "store/mind/erasure/screening.h"
#include "store/mind/rewriting.h"
#include "store/mind/sightings/sighting_loss.h"
#include "store/names/spelling.h"
#include "store/world/truth.h"

#define UNNAMED_TASK "do something"

struct scrub {
    struct world *world;
    struct entity *entity;
    struct screen *screen;
    term_id id, someone;
};

static bool replace(term_id *field, term_id from, term_id to)
{
    if (*field != from)
        return false;
    *field = to;
    return true;
}

static bool drops_name(term_id name, void *screen)
{
    return screen_finds(screen, name, USED_AS_NAME);
}

static bool drops_value(term_id value, void *screen)
{
    return screen_finds(screen, value, USED_AS_VALUE);
}

// The same path, with a stand-in for each level that names them. It is on loan.
static term_id scrubbed_task(const struct scrub *scrub, term_id task)
{
    if (!drops_name(task, scrub->screen))
        return task;
    struct terms *terms = &scrub->world->terms;
    struct buffer spelling = {0};
    term_id path[TASK_MAX_LEVELS];
    for (unsigned i = 0, levels = task_path(terms, task, path); i < levels; i++) {
        term_id name = task_name(terms, path[i]);
        spelling_add(&spelling, drops_name(name, scrub->screen) ? text_of(UNNAMED_TASK)
                                                                : terms_text(terms, name));
    }
    task = terms_borrow(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
    return task;
}

static bool scrub_evidence(const struct scrub *scrub, struct facet *facet)
{
    bool touched = false;
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        touched |= replace(&piece->source, scrub->id, scrub->someone);
        touched |= replace(&piece->origin.npc, scrub->id, scrub->someone);
        touched |= replace(&piece->place, scrub->id, 0);
    }
    return touched;
}

// The believed culprit must be another.
static bool scrub_suspects(struct facet *facet, term_id value)
{
    bool touched = replace(&facet->predecessor, value, 0);
    for (unsigned candidate = facet->candidate_count; candidate-- > 1;) {
        if (facet->candidates[candidate].value == value) {
            facet_remove_candidate(facet, candidate);
            touched = true;
        }
    }
    return touched;
}

// Returns whether the news of the deed had passed through them.
static bool scrub_rumour(const struct scrub *scrub, struct rumour *rumour)
{
    struct terms *terms = &scrub->world->terms;
    for (uint32_t i = rumour->told_count; i-- > 0;) {
        if (rumour->told[i] == scrub->id) {
            terms_release(terms, scrub->id);
            array_close_gap(rumour->told, &rumour->told_count, i, sizeof *rumour->told);
        }
    }
    bool passed_through = rumour->source == scrub->id;
    if (passed_through)
        terms_replace(terms, &rumour->source, scrub->someone);
    if (!rumour->culprit)
        return passed_through;
    struct facet culprit;
    packed_facet_read(rumour->culprit, &culprit);
    bool was_suspected = scrub_suspects(&culprit, scrub->id);
    bool had_told = scrub_evidence(scrub, &culprit);
    if (was_suspected || had_told)
        rumour_store_culprit(scrub->world, rumour, &culprit);
    return passed_through || had_told;
}

static bool scrub_objects(const struct scrub *scrub, struct objects *objects)
{
    if (!objects_have(objects, scrub->id))
        return false;
    struct objects kept = {0};
    for (size_t offset = 0; offset < objects->size;) {
        term_id object = objects_next(objects, &offset);
        if (object != scrub->id)
            objects_add(&kept, NULL, object, OBJECTS_MAX);
        if (offset <= objects->own_size)
            kept.own_size = kept.size;
    }
    objects_free(objects, NULL);
    *objects = kept;
    return true;
}

static bool scrub_episode(struct episode *episode, void *context)
{
    const struct scrub *scrub = context;
    struct terms *terms = &scrub->world->terms;
    if (episode->actor == scrub->id || episode->true_actor == scrub->id) {
        rumour_drop(scrub->world, scrub->entity, episode->id);
        return false;
    }
    struct rumour *rumour = rumour_find(scrub->entity, episode->id);
    bool touched = rumour && scrub_rumour(scrub, rumour);
    touched |= replace(&episode->target, scrub->id, scrub->someone);
    touched |= replace(&episode->place, scrub->id, 0);
    touched |= scrub_objects(scrub, &episode->objects);
    term_id companions = group_replacing(terms, episode->companions, scrub->id, scrub->someone);
    touched |= companions != episode->companions;
    episode->companions = companions;
    if (touched)
        episode->text = episode->data = 0;
    episode->task = scrubbed_task(scrub, episode->task);
    term_id *texts[] = {&episode->text, &episode->data, &episode->why, &episode->key};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        // In an episode that they were part of, no namesake is meant.
        if (screen_finds(scrub->screen, *texts[i], USED_AS_TEXT) ||
            (touched && aliases_are_in(&scrub->screen->erased->aliases,
                                       terms_text(terms, *texts[i]), SEARCH_ALL)))
            *texts[i] = 0;
    }
    return true;
}

// What a mind holds of one attribute. Whereabouts are ids of places, and no values of theirs.
static bool drops_belief(const struct scrub *scrub, term_id attr, term_id value, bool grounded)
{
    const struct terms *terms = &scrub->world->terms;
    struct half_day half;
    if (whereabouts_parse(terms_text(terms, attr), &half))
        return text_equal(terms_text(terms, value), terms_text(terms, scrub->id));
    return drops_value(value, scrub->screen) ||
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
        (!(facet->flags & FACET_WHEREABOUTS) && drops_name(facet->attr, scrub->screen)))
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
            drops_name(lie->attr, scrub->screen) ||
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

static void scrub_beliefs(struct scrub *scrub, struct beliefs *beliefs)
{
    struct world *world = scrub->world;
    struct relation *relation =
        sorted_map_find(&beliefs->relations, sizeof *relation, &world->terms, scrub->id);
    if (relation) {
        terms_release(&world->terms, relation->kind);
        sorted_map_remove(&beliefs->relations, sizeof *relation, &world->terms, relation);
    }
    struct relation *others = beliefs->relations.records;
    for (uint32_t i = 0; i < beliefs->relations.count; i++) {
        if (drops_name(others[i].kind, scrub->screen))
            terms_replace(&world->terms, &others[i].kind, 0);
    }
    for (struct facet_cursor at = facet_cursor_in(model_find(world, scrub->entity, scrub->id));
         facet_next(&at);)
        model_remove(world, beliefs, &at);
    rewrite_facets(world, beliefs, scrub_facet, scrub);
    opinion_clear_residue(world, scrub->entity, scrub->id);
    scrub_notes(scrub, beliefs);
    shared_deeds_drop_person(world, scrub->entity, scrub->id);
}

static void scrub_activity(struct activity *activity, void *context)
{
    const struct scrub *scrub = context;
    activity->task = scrubbed_task(scrub, activity->task);
    for (uint32_t i = activity->id_count, count = i; i-- > 0;) {
        if (activity->ids[i] != scrub->id)
            continue;
        if (i < activity->object_count)
            activity->object_count--;
        else if (i < (uint32_t)activity->object_count + activity->person_count)
            activity->person_count--;
        array_close_gap(activity->ids, &count, i, sizeof *activity->ids);
        activity->id_count--;
    }
}

static void scrub_timing(struct scrub *scrub, struct timing *timing)
{
    struct terms *terms = &scrub->world->terms;
    rewrite_diary(terms, &timing->diary, 0, scrub_activity, scrub);
    if (timing->open.task) {
        struct activity before = timing->open;
        scrub_activity(&timing->open, scrub);
        activity_retain(terms, &timing->open);
        activity_release(terms, &before);
    }
    struct habits *habits = &timing->habits;
    for (uint32_t i = habits->count; i-- > 0;) {
        term_id name = habits->items[i].name;
        if (habits->items[i].kind == NODE_TASK ? drops_name(name, scrub->screen)
                                               : name == scrub->id) {
            terms_release(terms, name);
            array_close_gap(habits->items, &habits->count, i, sizeof *habits->items);
        }
    }
    for (unsigned i = 0; timing->network && i < NETWORK_CONTEXT_NODES; i++) {
        const struct context_node *node = &timing->network->contexts[i];
        if (screen_finds(scrub->screen, node->name,
                         node->kind == CONTEXT_STATE ? USED_AS_TEXT : USED_AS_NAME))
            network_clear_context(timing->network, terms, i);
    }
}

static void scrub_levels(const struct scrub *scrub, struct levels *levels)
{
    for (uint32_t i = levels->count; i-- > 0;) {
        if (screen_finds(scrub->screen, levels->items[i].name, USED_AS_TEXT)) {
            terms_release(&scrub->world->terms, levels->items[i].name);
            array_close_gap(levels->items, &levels->count, i, sizeof *levels->items);
        }
    }
}

static bool sighting_names_them(const struct sighting *sighting, const void *context)
{
    const struct scrub *scrub = context;
    return sighting->place == scrub->id || drops_value(sighting->state, scrub->screen);
}

static bool use_names_them(const struct use *use, const void *context)
{
    return drops_name(use->task, ((const struct scrub *)context)->screen);
}

static void scrub_sightings(const struct scrub *scrub)
{
    sightings_forget(scrub->world, scrub->entity, scrub->id);
    sightings_remove_if(scrub->world, scrub->entity, sighting_names_them, scrub);
    sightings_remove_uses_if(scrub->world, scrub->entity, use_names_them, scrub);
}

void scrub_entity(struct world *world, struct entity *entity, const struct identifiers *erased)
{
    struct terms *terms = &world->terms;
    uint32_t loans = terms->loan_count;
    struct screen screen = screen_open(erased, terms);
    struct scrub scrub = {world, entity, &screen,
                          terms_borrow(terms, TERM_ID, buffer_text(&erased->id)),
                          terms_borrow(terms, TERM_ID, SOMEONE)};
    truth_drop(world, entity, &(struct truth_filter){drops_name, drops_value, &screen});
    rewrite_episodes(world, &entity->history, false, scrub_episode, &scrub);
    if (entity->beliefs)
        scrub_beliefs(&scrub, entity->beliefs);
    if (entity->timing)
        scrub_timing(&scrub, entity->timing);
    if (entity->sightings)
        scrub_sightings(&scrub);
    for (enum context_part part = 0; entity->context && part < CONTEXT_PART_COUNT; part++)
        scrub_levels(&scrub, &entity->context->parts[part]);
    screen_close(&screen);
    terms_return_loans_after(terms, loans);
}
