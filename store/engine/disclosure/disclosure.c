#include "store/engine/disclosure/disclosure.h"

#include "store/engine/disclosure/withholding.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/mind.h"
#include "store/world/truth.h"

static struct entity *copy_mind(struct world *world, const struct entity *npc, struct world *copy)
{
    copy->has_time = world->has_time;
    copy->clock = world->clock;
    copy->today = world->today;
    copy->last_episode_id = world->last_episode_id;
    id_ranges_copy(&copy->imported_ids, &world->imported_ids, &copy->heap);
    struct buffer row = {0};
    row_put_entity(world, (struct entity *)npc, &row);
    struct entity *entity = row_load_entity(copy, buffer_text(&row));
    assert(entity);
    buffer_close(&row);
    return entity;
}

// A mind also keeps where each belief truly began, and what it has lost, for `truth` and `trace`.
static bool drop_hidden_truth(struct facet *facet, void *context)
{
    (void)context;
    for (unsigned i = 0; i < facet->piece_count; i++)
        facet->pieces[i].origin.npc = 0;
    if (facet->flags & FACET_SLIPPED)
        facet->predecessor = 0;
    return facet_value(facet) != 0;
}

static void copy_name(const struct world *world, struct world *copy, struct text id)
{
    const struct entity *original = world_find(world, id);
    const struct profile *profile = original ? original->profile : NULL;
    if (!profile || (!profile->name && !profile->kind))
        return;
    struct terms *terms = &copy->terms;
    struct profile_change change = {terms_borrow(terms, TERM_ID, id)};
    change.profile.name = terms_borrow(terms, TERM_LABEL, terms_text(&world->terms, profile->name));
    change.profile.kind = terms_borrow(terms, TERM_LABEL, terms_text(&world->terms, profile->kind));
    truth_change(copy, entity_edit(copy, change.id), &change);
}

static void add_values(struct keymap *mentioned, const struct entity *npc)
{
    struct attribute_list own = profile_attributes(npc->profile);
    for (uint32_t i = 0; i < own.count; i++)
        keymap_add(mentioned, own.items[i].value);
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);)
            keymap_add(mentioned, at.head.believed.value);
    }
}

// By now the copy has no names but the mind's. A value may spell an id too, as a home does.
static void introduce_all(const struct world *world, struct world *copy, const struct entity *npc)
{
    struct keymap mentioned = keymap_of(0);
    for (term_id id = 1; id < copy->terms.slot_count; id++) {
        const struct term *term = terms_get(&copy->terms, id);
        if (term && term->kind == TERM_ID && !terms_is_someone(&copy->terms, id))
            keymap_add(&mentioned, entity_meet(copy, id)->id);
    }
    add_values(&mentioned, npc);
    for (uint32_t i = 0; i < mentioned.count; i++)
        copy_name(world, copy, terms_text(&copy->terms, (term_id)mentioned.keys[i]));
    keymap_close(&mentioned);

    struct keymap people = inquiry_acquaintances(copy, npc);
    for (uint32_t i = 0; i < people.count; i++)
        entity_edit(copy, (term_id)people.keys[i]);
    keymap_close(&people);
}

struct world *disclosure_of(struct world *world, const struct entity *npc, struct text listener)
{
    struct world *copy = world_new(world->rules, world->terms.seed);
    struct entity *entity = copy_mind(world, npc, copy);
    withhold_from(copy, entity, terms_borrow(&copy->terms, TERM_ID, listener));
    if (entity->mind->beliefs) {
        models_rewrite(copy, entity->mind->beliefs, drop_hidden_truth, NULL);
        rumours_rewrite_culprits(copy, entity->mind->beliefs, drop_hidden_truth, NULL);
    }
    terms_return_loans(&copy->terms);
    introduce_all(world, copy, entity);
    terms_return_loans(&copy->terms);
    return copy;
}
