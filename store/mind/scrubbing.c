#include "store/mind/scrubbing.h"

#include "store/belief/opinion.h"
#include "store/belief/rumours.h"
#include "store/belief/shared_deeds.h"
#include "store/episodic/sighting_loss.h"
#include "store/mind/rewriting.h"
#include "store/world/truth.h"

#include <ctype.h>

struct scrub {
    struct world *world;
    struct entity *entity;
    struct text text;
    term_id id, label; // the text as an id and as a value
    term_id someone;
};

static bool replace(term_id *field, term_id from, term_id to)
{
    if (*field != from)
        return false;
    *field = to;
    return true;
}

static bool is_word_byte(const char *byte)
{
    return isalnum((unsigned char)*byte) || (unsigned char)*byte >= 0x80;
}

static bool holds_as_word(struct text text, struct text word)
{
    for (size_t at = 0; at < text.size && at + word.size <= text.size; at++) {
        size_t end = at + word.size;
        if (memcmp(text.data + at, word.data, word.size) == 0 &&
            (at == 0 || !is_word_byte(text.data + at - 1)) &&
            (end == text.size || !is_word_byte(text.data + end)))
            return true;
    }
    return false;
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

// The believed value must be another.
static bool scrub_rivals(struct facet *facet, term_id value)
{
    bool touched = replace(&facet->predecessor, value, 0);
    for (unsigned account = facet->account_count; account-- > 1;) {
        if (facet->accounts[account].value == value) {
            facet_remove_account(facet, account);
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
    bool was_suspected = scrub_rivals(&culprit, scrub->id);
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
    touched |= replace(&episode->why, scrub->label, 0);
    touched |= scrub_objects(scrub, &episode->objects);
    term_id companions = group_replacing(terms, episode->companions, scrub->id, scrub->someone);
    if (!touched && companions == episode->companions)
        return true;
    episode->companions = companions;
    episode->text = episode->data = 0;
    if (holds_as_word(terms_text(terms, episode->why), scrub->text))
        episode->why = 0;
    if (holds_as_word(terms_text(terms, episode->key), scrub->text))
        episode->key = 0;
    return true;
}

static bool scrub_facet(struct facet *facet, void *context)
{
    const struct scrub *scrub = context;
    if (facet_value(facet) == scrub->label)
        return false;
    scrub_rivals(facet, scrub->label);
    scrub_evidence(scrub, facet);
    return true;
}

static void scrub_notes(const struct scrub *scrub, struct beliefs *beliefs)
{
    struct terms *terms = &scrub->world->terms;
    for (uint32_t i = beliefs->lie_count; i-- > 0;) {
        const struct lie *lie = &beliefs->lies[i];
        if (lie->hearer == scrub->id || lie->subject == scrub->id || lie->value == scrub->label) {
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
        directory_find(&beliefs->relations, sizeof *relation, &world->terms, scrub->id);
    if (relation) {
        terms_release(&world->terms, relation->kind);
        directory_remove(&beliefs->relations, sizeof *relation, &world->terms, relation);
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
        if (habits->items[i].name == scrub->id) {
            terms_release(terms, scrub->id);
            array_close_gap(habits->items, &habits->count, i, sizeof *habits->items);
        }
    }
}

static bool sighting_names_them(const struct sighting *sighting, const void *context)
{
    const struct scrub *scrub = context;
    return sighting->place == scrub->id || sighting->state == scrub->label;
}

void scrub_entity(struct world *world, struct entity *entity, struct text id)
{
    struct terms *terms = &world->terms;
    if (!terms_find(terms, TERM_ID, id) && !terms_find(terms, TERM_LABEL, id))
        return;
    uint32_t loans = terms->loan_count;
    struct scrub scrub = {world,
                          entity,
                          id,
                          terms_borrow(terms, TERM_ID, id),
                          terms_borrow(terms, TERM_LABEL, id),
                          terms_borrow(terms, TERM_ID, SOMEONE)};
    truth_drop_value(world, entity, scrub.label);
    rewrite_episodes(world, &entity->history, false, scrub_episode, &scrub);
    if (entity->beliefs)
        scrub_beliefs(&scrub, entity->beliefs);
    if (entity->timing)
        scrub_timing(&scrub, entity->timing);
    sightings_forget(world, entity, scrub.id);
    sightings_remove_if(world, entity, sighting_names_them, &scrub);
    terms_return_loans_after(terms, loans);
}
