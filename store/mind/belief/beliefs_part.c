// The beliefs' steps as a part of a mind, but for those in the other files named beliefs_*.
#include "store/mind/belief/fallibility.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/tidying.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/episodic/renumbering.h"
#include "store/mind/parts.h"

bool beliefs_is_present(const struct entity *npc)
{
    return npc->mind->beliefs != NULL;
}

static void for_each_block(const struct beliefs *beliefs, void (*visit)(void *, const void *),
                           void *context)
{
    const struct model *models = beliefs->models.records;
    for (uint32_t i = 0; i < beliefs->models.count; i++)
        visit(context, models[i].facets.data);
    rumour_list_for_each_block(&beliefs->rumours, visit, context);
    name_table_for_each_block(&beliefs->names.ids, visit, context);
    name_table_for_each_block(&beliefs->names.labels, visit, context);
    const void *arrays[] = {beliefs->relations.records, models,
                            beliefs->residues.records,  beliefs->lies,
                            beliefs->covered,           beliefs->shared,
                            beliefs->chatted.hashes,    beliefs->confided.hashes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        visit(context, arrays[i]);
    visit(context, beliefs);
}

static void free_block(void *heap, const void *block)
{
    heap_free(heap, (void *)block);
}

void beliefs_free(struct heap *heap, struct entity *npc)
{
    for_each_block(npc->mind->beliefs, free_block, heap);
}

static void add_cost(void *total, const void *block)
{
    *(size_t *)total += heap_cost(block);
}

size_t beliefs_bytes(const struct entity *npc)
{
    size_t total = 0;
    for_each_block(npc->mind->beliefs, add_cost, &total);
    return total;
}

bool beliefs_night(const struct night_pass *night)
{
    tidying_pass(night);
    bool culprits_at_risk = fallibility_pass_culprits(night);
    return fallibility_pass_facets(night) || culprits_at_risk;
}

void beliefs_rename(const struct renaming *renaming)
{
    struct beliefs *beliefs = renaming->npc->mind->beliefs;
    rumours_renumber(renaming->world, beliefs, renaming->plan);
    for (uint32_t i = 0; i < beliefs->shared_count; i++)
        beliefs->shared[i].episode = renumbering_find(renaming->plan, beliefs->shared[i].episode);
    shared_deeds_sort(beliefs);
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

void beliefs_move(const struct shift *shift)
{
    struct beliefs *beliefs = shift->npc->mind->beliefs;
    models_rewrite(shift->world, beliefs, shift_facet, (void *)shift);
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
    rumours_rewrite_culprits(shift->world, beliefs, shift_facet, (void *)shift);
}

void beliefs_release(struct world *world, struct entity *npc)
{
    struct terms *terms = &world->terms;
    struct beliefs *beliefs = npc->mind->beliefs;
    world->totals.facets -= beliefs->held_count;
    name_table_release(&beliefs->names.ids, terms);
    name_table_release(&beliefs->names.labels, terms);
    for (uint32_t i = 0; i < beliefs->models.count; i++)
        terms_release(terms, model_at(beliefs, i)->subject.id);
    for (uint32_t i = 0; i < beliefs->shared_count; i++) {
        terms_release(terms, beliefs->shared[i].other);
        terms_release(terms, beliefs->shared[i].blamed);
    }
    const struct relation *relations = beliefs->relations.records;
    for (uint32_t i = 0; i < beliefs->relations.count; i++) {
        terms_release(terms, relations[i].other.id);
        terms_release(terms, relations[i].kind);
    }
    const struct residue *residues = beliefs->residues.records;
    for (uint32_t i = 0; i < beliefs->residues.count; i++)
        terms_release(terms, residues[i].subject.id);
    for (uint32_t i = 0; i < beliefs->lie_count; i++)
        lie_release(terms, &beliefs->lies[i]);
    for (uint32_t i = 0; i < beliefs->covered_count; i++)
        covered_topic_release(terms, &beliefs->covered[i]);
}

static const char *check_models(const struct world *world, const struct beliefs *beliefs)
{
    uint32_t facets = 0;
    uint32_t held = 0;
    uint32_t pinned = 0;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *model = model_at(beliefs, i);
        CHECK(i == 0 || map_key_compare(&world->terms, model[-1].subject, model->subject) < 0);
        uint32_t held_here = 0;
        for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at); facets++) {
            held_here += at.head.believed.value != 0;
            pinned += (at.head.flags & FACET_PINNED) != 0;
        }
        CHECK(held_here > 0 && held_here == model->held_count);
        held += held_here;
    }
    CHECK(facets == beliefs->facet_count && held == beliefs->held_count);
    CHECK(pinned == beliefs->pinned_count);
    return NULL;
}

static const char *check_rumours(const struct entity *npc)
{
    const struct beliefs *beliefs = npc->mind->beliefs;
    uint64_t previous = 0;
    for (struct rumour_cursor at = {&beliefs->rumours}; rumour_next(&at);) {
        struct episode episode;
        CHECK(at.rumour.episode > previous);
        CHECK(rumour_seek(&beliefs->rumours, at.rumour.episode).size == at.size);
        CHECK(history_find(&npc->mind->history, at.rumour.episode, &episode));
        CHECK(at.rumour.culprit_form != CULPRIT_WHOLE ||
              beliefs->rumours.blocks[at.block].may_have_whole);
        previous = at.rumour.episode;
    }
    return NULL;
}

// With no uses yet. The caller frees its `uses`.
static struct name_table blank_copy(const struct name_table *table)
{
    struct name_table copy = *table;
    copy.uses = heap_zeroed(NULL, table->count * sizeof *table->uses);
    return copy;
}

static bool has_same_uses(const struct name_table *table, const struct name_table *copy)
{
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->uses[i] != copy->uses[i] ||
            (table->terms[i] && name_table_find(table, table->terms[i]) != i + 1))
            return false;
    }
    return name_table_is_all_used(table);
}

// Counts them again, as the reading of a row would.
static bool counts_its_names(const struct beliefs *beliefs)
{
    struct name_table ids = blank_copy(&beliefs->names.ids);
    struct name_table labels = blank_copy(&beliefs->names.labels);
    bool sound = true;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct tight_bytes *facets = &model_at(beliefs, i)->facets;
        struct byte_reader reader = {facets->data, facets->data + facets->size};
        while (reader.at < reader.end)
            packed_facet_adopt((struct facet_names){&ids, &labels}, 0, &reader);
        sound &= !reader.failed;
    }
    for (struct rumour_cursor at = {&beliefs->rumours}; rumour_next(&at);)
        sound &= rumour_adopt(&ids, 0, &at.rumour);
    sound = sound && has_same_uses(&beliefs->names.ids, &ids) &&
            has_same_uses(&beliefs->names.labels, &labels);
    heap_free(NULL, ids.uses);
    heap_free(NULL, labels.uses);
    return sound;
}

const char *beliefs_check(const struct world *world, const struct entity *npc)
{
    const struct beliefs *beliefs = npc->mind->beliefs;
    CHECK(!model_find(world, npc, npc->id));
    CHECK(counts_its_names(beliefs));
    struct episode episode;
    for (uint32_t i = 0; i < beliefs->shared_count; i++) {
        CHECK(i == 0 || beliefs->shared[i - 1].episode <= beliefs->shared[i].episode);
        CHECK(history_find(&npc->mind->history, beliefs->shared[i].episode, &episode));
    }
    const char *broken = check_rumours(npc);
    return broken ? broken : check_models(world, beliefs);
}
