#include "store/engine/disclosure/disclosure.h"

#include "store/engine/disclosure/withholding.h"
#include "store/engine/rows.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/opinion.h"
#include "store/world/truth.h"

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

static bool is_mentioned(const struct keymap *mentioned, const struct terms *terms, struct text id)
{
    return keymap_find(mentioned, terms_find(terms, TERM_ID, id)) != KEYMAP_ABSENT ||
           keymap_find(mentioned, terms_find(terms, TERM_LABEL, id)) != KEYMAP_ABSENT;
}

static void introduce(struct world *world, const struct spelt_acquaintance *acquaintance)
{
    struct terms *terms = &world->terms;
    struct profile_change change = {terms_borrow(terms, TERM_ID, acquaintance->id)};
    change.profile.name = terms_borrow(terms, TERM_LABEL, acquaintance->name);
    change.profile.kind = terms_borrow(terms, TERM_LABEL, acquaintance->kind);
    truth_change(world, entity_edit(world, change.id), &change);
}

static void add_values(struct keymap *mentioned, const struct entity *npc)
{
    struct attribute_list own = profile_attributes(npc->profile);
    for (uint32_t i = 0; i < own.count; i++)
        keymap_add(mentioned, own.items[i].value);
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            if (at.head.believed.value)
                keymap_add(mentioned, at.head.believed.value);
        }
    }
}

// By now the world has no names but the mind's. A value may spell an id too, as a home does.
static void introduce_all(struct world *world, const struct entity *npc, struct text acquaintances)
{
    struct keymap mentioned = keymap_of(0);
    for (term_id id = 1; id < world->terms.slot_count; id++) {
        const struct term *term = terms_get(&world->terms, id);
        if (term && term->kind == TERM_ID && !terms_is_someone(&world->terms, id))
            keymap_add(&mentioned, entity_meet(world, id)->id);
    }
    add_values(&mentioned, npc);
    for (struct spelt_acquaintance each; mind_copy_next_acquaintance(&acquaintances, &each);) {
        if ((each.name.data || each.kind.data) && is_mentioned(&mentioned, &world->terms, each.id))
            introduce(world, &each);
    }
    keymap_close(&mentioned);

    struct keymap people = inquiry_acquaintances(world, npc);
    // Among these are those whom the NPC knows only as the face behind a mask.
    struct buffer scores = opinion_scores(world, npc);
    for (size_t i = 0; i < BUFFER_COUNT(&scores, struct scored); i++)
        keymap_add(&people, BUFFER_ITEMS(&scores, struct scored)[i].subject);
    for (uint32_t i = 0; i < people.count; i++)
        entity_edit(world, (term_id)people.keys[i]);
    buffer_close(&scores);
    keymap_close(&people);
}

struct entity *disclose(struct mind_copy *copy, struct text listener)
{
    if (copy->disclosed)
        return copy->disclosed;
    struct world *world = copy->world;
    struct entity *npc = row_load_entity(world, buffer_text(&copy->row));
    assert(npc);
    if (copy->retouch)
        copy->retouch->apply(copy->retouch, world, npc);
    withhold_from(world, npc, terms_borrow(&world->terms, TERM_ID, listener));
    if (npc->mind->beliefs) {
        models_rewrite(world, npc->mind->beliefs, drop_hidden_truth, NULL);
        rumours_rewrite_culprits(world, npc->mind->beliefs, drop_hidden_truth, NULL);
    }
    terms_return_loans(&world->terms);
    history_unpack(&npc->mind->history, &world->heap);
    introduce_all(world, npc, buffer_text(&copy->acquaintances));
    terms_return_loans(&world->terms);
    return copy->disclosed = npc;
}
