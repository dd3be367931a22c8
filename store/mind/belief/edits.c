#include "store/mind/belief/edits.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/sightings/sighting_loss.h"
#include "store/mind/speech/speech.h"

static bool is_pinned_already(const struct model *model, const struct attribute *attribute)
{
    for (struct facet_cursor at = facet_cursor_in(model); facet_next_of(&at, attribute->name);) {
        if ((at.head.flags & FACET_PINNED) &&
            (!attribute->in_list || at.head.believed.value == attribute->value))
            return true;
    }
    return false;
}

bool implant_check(struct world *world, const struct implant *implant, struct fault *fault)
{
    if (implant->pinning != FLAG_ON)
        return true;
    const struct model *model =
        model_find(world, world_entity(world, implant->npc), implant->subject);
    uint32_t added = 0;
    for (uint32_t i = 0; i < implant->attribute_count; i++)
        added += implant->attributes[i].value && !is_pinned_already(model, &implant->attributes[i]);
    return added == 0 || pins_check_room(world, implant->npc, added, fault);
}

void implant_apply(struct world *world, struct implant *implant, int64_t t)
{
    struct entity *npc = entity_edit(world, implant->npc);
    if (entity_meet(world, implant->subject) == npc)
        return;
    struct evidence piece = evidence_first_hand(
        EVIDENCE_IMPLANT, t, 0,
        implant->has_strength ? implant->strength : world_rules_of(world, npc)->evidence.implant);
    struct learner learner = learner_open(world, npc, implant->subject);
    learner.pinning = implant->pinning;
    learner.secrecy = implant->secrecy;
    struct attribute_list left = {
        implant->attributes,
        stamps_filter_attributes(&(struct stamping){&world->terms, &npc->stamps, t},
                                 STAMPED_IMPLANT, implant->subject, implant->attributes,
                                 implant->attribute_count)};
    while (left.count > 0)
        learner_weigh_whole(&learner, attributes_take(&left), &piece);
    learner_close(&learner);
}

static bool is_wiped(const struct terms *terms, const struct wipe *wipe,
                     const struct facet_head *head)
{
    struct attribute_list values = {wipe->values, wipe->value_count};
    return (!wipe->attr || facet_is_named(terms, head, terms_text(terms, wipe->attr))) &&
           (values.count == 0 || attributes_have_value(values, head->believed.value));
}

uint64_t wipe_episode(struct world *world, struct entity *npc, uint64_t id)
{
    if (speech_find(speech_of(npc), id)) {
        entity_touch(world, npc);
        return speech_remove(world, npc->mind->speech, id);
    }
    struct episode episode;
    if (!history_find(&npc->mind->history, id, &episode))
        return 0;
    entity_touch(world, npc);
    if (episode.flags & EPISODE_FATAL)
        deaths_forget(world, npc, episode.target);
    return forgetting_cut(world, npc, id);
}

uint64_t wipe_apply(struct world *world, const struct wipe *wipe, int64_t t)
{
    if (!world_entity(world, wipe->npc))
        return 0;
    struct entity *npc = entity_edit(world, wipe->npc);
    if (wipe->episode)
        return wipe_episode(world, npc, wipe->episode);
    uint32_t sightings = 0;
    if (!wipe->attr) {
        residues_clear(world, npc, wipe->subject);
        sightings = sightings_forget(world, npc, wipe->subject);
    }
    if (!model_find(world, npc, wipe->subject))
        return sightings;
    struct learner learner = learner_open(world, npc, wipe->subject);
    uint32_t held_before = learner.model->held_count;
    for (struct facet_cursor at = facet_cursor_in(learner.model); facet_next(&at);) {
        if (is_wiped(&world->terms, wipe, &at.head))
            learner_drop(&learner, &at, t);
    }
    uint32_t dropped = held_before - learner.model->held_count;
    learner_close(&learner);
    return sightings + dropped;
}
