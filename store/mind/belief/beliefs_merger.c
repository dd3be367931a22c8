// What a merger of two ids does to a mind's beliefs, relations and rumours.
#include "store/mind/belief/lies.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/belief/tidying.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/parts.h"

static void merge_evidence(const struct merger *merger, struct facet *facet)
{
    for (unsigned i = 0; i < facet->piece_count; i++) {
        struct evidence *piece = &facet->pieces[i];
        piece->source = merged_id(merger, piece->source);
        piece->place = merged_id(merger, piece->place);
        piece->origin.npc = merged_id(merger, piece->origin.npc);
    }
}

static void merge_values(struct facet *facet, term_id from, term_id to)
{
    unsigned one = facet_find_candidate(facet, from);
    unsigned other = facet_find_candidate(facet, to);
    if (facet->predecessor == from)
        facet->predecessor = to;
    if (one == facet->candidate_count)
        return;
    facet->candidates[one].value = to;
    if (other < facet->candidate_count) {
        unsigned gone = one > other ? one : other;
        candidate_add(&facet->candidates[one + other - gone], facet->candidates[gone].strength, 0);
        facet_remove_candidate(facet, gone);
    }
    if (facet->predecessor == facet_value(facet))
        facet->predecessor = 0;
}

static bool merge_culprit(struct facet *culprit, void *context)
{
    const struct merger *merger = context;
    merge_evidence(merger, culprit);
    merge_values(culprit, merger->id, merger->into);
    return true;
}

// On loan.
static term_id label_of(const struct merger *merger, term_id id)
{
    return terms_borrow(&merger->world->terms, TERM_LABEL, terms_text(&merger->world->terms, id));
}

// A value that spells an id names it, unless it may as well be a number.
static bool merge_facet(struct facet *facet, void *context)
{
    const struct merger *merger = context;
    const struct terms *terms = &merger->world->terms;
    struct text digits = terms_text(terms, merger->id);
    bool is_number = text_take_digits(&digits, &(int64_t){0}) && digits.size == 0;
    merge_evidence(merger, facet);
    if (!is_number || text_equal(terms_text(terms, facet->attr), IDENTITY))
        merge_values(facet, label_of(merger, merger->id), label_of(merger, merger->into));
    return true;
}

static bool is_firmer(const struct merger *merger, const struct facet_head *one,
                      const struct facet_head *other)
{
    const struct rules *rules = world_rules_of(merger->world, merger->npc);
    if ((one->flags ^ other->flags) & FACET_PINNED)
        return one->flags & FACET_PINNED;
    return facet_head_strength(one, rules, merger->world->today) >
           facet_head_strength(other, rules, merger->world->today);
}

// Steps to the facet that is about the same thing, or past the end. False if there can be none, as
// one of them is of a list and the other is not.
static bool find_counterpart(struct facet_cursor *at, const struct facet_head *head)
{
    while (facet_next_of(at, head->attr)) {
        if ((at->head.flags ^ head->flags) & FACET_MEMBER)
            return false;
        if (!(head->flags & FACET_MEMBER) || at->head.believed.value == head->believed.value)
            break;
    }
    return true;
}

// Of two beliefs about one attribute, the firmer stays. `source` is another model than `subject`'s.
static void add_model(const struct merger *merger, struct beliefs *holder, term_id source,
                      term_id subject)
{
    struct world *world = merger->world;
    struct beliefs *beliefs = merger->npc->mind->beliefs;
    struct model *model = model_open(world, beliefs, subject);
    const struct model *added =
        sorted_map_find(&holder->models, sizeof *added, &world->terms, source);
    model->news_day = max_i64(model->news_day, added->news_day);
    for (struct facet_cursor from = facet_cursor_in(added); facet_next(&from);) {
        struct facet_cursor at = facet_cursor_in(model);
        if (!from.head.believed.value || !find_counterpart(&at, &from.head) ||
            (at.head.size > 0 && !is_firmer(merger, &from.head, &at.head)))
            continue;
        struct facet facet;
        facet_read(&from, &facet);
        model_store(world, beliefs, &at, &facet);
    }
}

static void drop_model(struct world *world, struct entity *npc, term_id subject)
{
    for (struct facet_cursor at = facet_cursor_in(model_find(world, npc, subject));
         facet_next(&at);)
        model_remove(world, npc->mind->beliefs, &at);
}

static void merge_models(const struct merger *merger)
{
    struct world *world = merger->world;
    struct entity *npc = merger->npc;
    struct beliefs *beliefs = npc->mind->beliefs;
    models_rewrite(world, beliefs, merge_facet, (void *)merger);
    if (npc->id != merger->into && model_find(world, npc, merger->id))
        add_model(merger, beliefs, merger->id, merger->into);
    drop_model(world, npc, merger->id);
    // That they are one is no longer a belief.
    struct facet_cursor at = facet_cursor_in(model_find(world, npc, merger->into));
    if (facet_find_held(&at, masks_attribute(world, npc), label_of(merger, merger->into)))
        model_remove(world, beliefs, &at);
    models_close(world, beliefs);
    tidying_enforce_cap(world, npc, world_rules_of(world, npc), world->today);
}

// One that it has already stands.
static void add_relation(const struct merger *merger, term_id other, struct relation added)
{
    struct terms *terms = &merger->world->terms;
    struct sorted_map *relations = &merger->npc->mind->beliefs->relations;
    if (other == merger->npc->id || sorted_map_find(relations, sizeof added, terms, other))
        return;
    struct relation *relation = sorted_map_open(relations, sizeof added, terms, other);
    added.other = relation->other;
    terms_retain(terms, added.kind);
    *relation = added;
}

static void merge_relation(const struct merger *merger)
{
    struct terms *terms = &merger->world->terms;
    struct sorted_map *relations = &merger->npc->mind->beliefs->relations;
    struct relation *found = sorted_map_find(relations, sizeof *found, terms, merger->id);
    if (!found)
        return;
    struct relation relation = *found;
    sorted_map_remove(relations, sizeof relation, terms, found);
    add_relation(merger, merger->into, relation);
    terms_release(terms, relation.kind);
}

static void merge_notes(const struct merger *merger, struct beliefs *beliefs)
{
    for (uint32_t i = 0; i < beliefs->lie_count; i++) {
        merger_replace(merger, &beliefs->lies[i].hearer);
        merger_replace(merger, &beliefs->lies[i].subject);
    }
    for (uint32_t i = 0; i < beliefs->covered_count; i++) {
        merger_replace(merger, &beliefs->covered[i].partner);
        merger_replace(merger, &beliefs->covered[i].subject);
    }
    for (uint32_t i = 0; i < beliefs->shared_count; i++) {
        merger_replace(merger, &beliefs->shared[i].other);
        merger_replace(merger, &beliefs->shared[i].blamed);
    }
}

static void note_exchange(struct rumour_draft *draft, term_id other, enum exchange exchange)
{
    int64_t most = draft->world->rules->limits.told;
    if (exchange != EXCHANGE_NONE)
        (exchange == EXCHANGE_TOLD_THEM ? rumour_note_told : rumour_note_teller)(draft, other,
                                                                                 most);
}

static void merge_tellers(const struct merger *merger)
{
    struct entity *npc = merger->npc;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        struct rumour_source source = rumour_source_of(npc, head->id);
        enum exchange exchange = rumour_exchange(npc, head->id, merger->id);
        if (!exchange && source.teller != merger->id)
            continue;
        struct rumour_draft draft;
        rumour_open(&draft, merger->world, npc, head->id);
        source.teller = merged_id(merger, source.teller);
        rumour_set_source(&draft, source);
        rumour_forget_told(&draft, merger->id);
        note_exchange(&draft, merger->into, exchange);
        rumour_close(&draft);
    }
}

void beliefs_merge(const struct merger *merger)
{
    struct world *world = merger->world;
    struct entity *npc = merger->npc;
    struct beliefs *beliefs = npc->mind->beliefs;
    tallies_drop(world, npc);
    merge_models(merger);
    merge_relation(merger);
    merge_notes(merger, beliefs);
    merge_tellers(merger);
    rumours_rewrite_culprits(world, beliefs, merge_culprit, (void *)merger);
    struct residue residue =
        residues_find(world, npc, world_rules_of(world, npc), merger->id, world->today);
    residues_clear(world, npc, merger->id);
    if (residue.subject.id && npc->id != merger->into)
        residues_add(world, npc, merger->into, residue);
}

void rumour_copy(struct world *world, struct entity *npc, const struct entity *other,
                 uint64_t episode)
{
    const struct beliefs *theirs = beliefs_of(other);
    for (uint32_t i = 0; i < theirs->shared_count; i++) {
        if (theirs->shared[i].episode == episode)
            shared_deeds_note(world, npc, theirs->shared[i]);
    }
    struct rumour_cursor at = rumour_seek(&theirs->rumours, episode);
    if (at.size == 0)
        return;
    struct rumour_draft draft;
    rumour_open(&draft, world, npc, episode);
    rumour_set_source(&draft, rumour_source_of(other, episode));
    if (at.rumour.culprit_form != CULPRIT_IMPLIED) {
        struct facet culprit;
        culprit_read(&theirs->names.ids, &at.rumour, NULL, &culprit);
        culprit_write(draft.ids, &world->terms, &draft.at.rumour, at.rumour.culprit_form, &culprit,
                      draft.culprit);
    }
    const uint8_t *end = at.rumour.told + at.rumour.told_size;
    for (const uint8_t *told = at.rumour.told; told < end;) {
        term_id id = name_table_term(&theirs->names.ids, (name_number)varint_take(&told));
        if (id)
            note_exchange(&draft, id, rumour_exchange(other, episode, id));
    }
    rumour_close(&draft);
}

void beliefs_absorb(const struct merger *merger, struct entity *other)
{
    struct world *world = merger->world;
    struct entity *npc = merger->npc;
    struct beliefs *theirs = other->mind->beliefs;
    beliefs_edit(world, npc);
    for (uint32_t i = 0; i < theirs->models.count; i++) {
        term_id subject = model_at(theirs, i)->subject.id;
        if (subject != npc->id)
            add_model(merger, theirs, subject, subject);
    }
    const struct relation *relations = theirs->relations.records;
    for (uint32_t i = 0; i < theirs->relations.count; i++)
        add_relation(merger, relations[i].other.id, relations[i]);
    const struct residue *residues = theirs->residues.records;
    for (uint32_t i = 0; i < theirs->residues.count; i++) {
        if (residues[i].subject.id != npc->id)
            residues_add(world, npc, residues[i].subject.id, residues[i]);
    }
    for (uint32_t i = 0; i < theirs->lie_count; i++)
        lies_remember(world, npc, theirs->lies[i]);
}
