#include "store/mind/belief/learner.h"

#include "store/mind/belief/tidying.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/opinion/liars.h"

struct learner learner_open(struct world *world, struct entity *npc, term_id subject)
{
    struct beliefs *beliefs = beliefs_edit(world, npc);
    struct model *model = model_open(world, beliefs, subject);
    model_prefetch(model);
    return (struct learner){world, npc, beliefs, model};
}

void learner_close(struct learner *learner)
{
    struct world *world = learner->world;
    model_close(world, learner->beliefs, learner->model);
    tidying_enforce_cap(world, learner->npc, world_rules_of(world, learner->npc), world->today);
}

static void announce(const struct learner *learner, int64_t t, term_id attr, term_id value,
                     term_id predecessor)
{
    feed_learned(&learner->world->feed,
                 &(struct learned_event){learner->npc, t, .subject = learner->model->subject.id,
                                         .attr = attr, .value = value, .predecessor = predecessor});
}

// From a list's first facet to the member's own, or to where it was forgotten, or past the end.
static void find_member(struct facet_cursor *at, struct attribute member)
{
    struct facet_cursor forgotten = {0};
    do {
        if (at->head.believed.value == member.value)
            return;
        if (!at->head.believed.value && at->head.predecessor == member.value)
            forgotten = *at;
    } while (facet_next_of(at, member.name));
    if (forgotten.model)
        *at = forgotten;
}

// False for whereabouts that are too old to keep, or still to come.
static bool begin_facet(const struct learner *learner, struct attribute attribute,
                        struct facet *facet)
{
    const struct world *world = learner->world;
    struct half_day half;
    bool is_whereabouts = whereabouts_parse(terms_text(&world->terms, attribute.name), &half);
    facet_init(facet, attribute.name,
               (attribute.in_list ? FACET_MEMBER : 0U) | (is_whereabouts ? FACET_WHEREABOUTS : 0U),
               world->today);
    return !is_whereabouts ||
           (learner->pinning == FLAG_ON && half.day <= world->today && half.day >= -1) ||
           !whereabouts_expired(half, world->rules, world->today);
}

// Whether the subject's word that it has changed is plausible.
static bool takes_word(const struct learner *learner, const struct facet *facet,
                       const struct evidence *piece)
{
    const struct rules *rules = learner->world->rules;
    int64_t hour = rules->calendar.day_length / 24;
    return learner->takes_own_word && facet_value(facet) && piece->t - hour >= facet->observed_at &&
           piece->t >= facet_first_piece(facet, 0)->t && !(facet->flags & FACET_PINNED) &&
           !attribute_table_find(&rules->attributes, &learner->world->terms, facet->attr)->lasting;
}

// True if the believed value changed.
static bool revise(struct learner *learner, struct facet *facet, term_id value,
                   struct evidence piece)
{
    const struct rules *rules = world_rules_of(learner->world, learner->npc);
    if (learner->pinning != FLAG_KEEP)
        facet_set_pinned(facet, learner->pinning == FLAG_ON, rules);
    bool is_news = value != facet_value(facet);
    if (learner->secrecy == FLAG_ON || (learner->hears_secret && is_news))
        facet->flags |= FACET_SECRET;
    else if (learner->secrecy == FLAG_OFF)
        facet->flags &= ~(unsigned)FACET_SECRET;
    if (is_news && takes_word(learner, facet, &piece)) {
        piece.strength = fmaxf(piece.strength, (float)rules->evidence.own_word);
        return facet_yield(facet, value, piece, rules);
    }
    if (learner->judges_tellers)
        liars_compare(learner->world, learner->npc, learner->model->subject.id, facet, value,
                      &piece);
    return facet_weigh(facet, value, piece, rules);
}

// `at` is at the attribute's first facet, or past the end.
static void weigh_from(struct learner *learner, struct facet_cursor at, struct attribute attribute,
                       const struct evidence *piece)
{
    struct world *world = learner->world;
    if (at.head.size > 0)
        attribute.in_list = at.head.flags & FACET_MEMBER;
    if (at.head.size > 0 && attribute.in_list)
        find_member(&at, attribute);
    if (at.head.size > 0 && at.head.believed.value == attribute.value &&
        learner->pinning == FLAG_KEEP && learner->secrecy == FLAG_KEEP &&
        model_confirm(world, world_rules_of(world, learner->npc), &at, piece))
        return;
    struct facet facet;
    if (at.head.size > 0)
        facet_read(&at, &facet);
    else if (!begin_facet(learner, attribute, &facet))
        return;
    facet_age(&facet, world_rules_of(world, learner->npc), world->today);
    term_id before = facet_value(&facet);
    bool changed = revise(learner, &facet, attribute.value, *piece);
    model_store(world, learner->beliefs, &at, &facet);
    if (!changed)
        return;
    if (!(facet.flags & FACET_WHEREABOUTS))
        learner->model->news_day = world->today;
    announce(learner, piece->t, facet.attr, attribute.value, before);
}

void learner_weigh(struct learner *learner, struct attribute attribute,
                   const struct evidence *piece)
{
    struct facet_cursor at = facet_cursor_in(learner->model);
    facet_next_of(&at, attribute.name);
    weigh_from(learner, at, attribute, piece);
}

void learner_drop(struct learner *learner, struct facet_cursor *at, int64_t t)
{
    if (at->head.believed.value)
        announce(learner, t, at->head.attr, 0, at->head.believed.value);
    model_remove(learner->world, learner->beliefs, at);
}

static bool was_observed_after(const struct model *model, term_id attr, int64_t t)
{
    for (struct facet_cursor at = facet_cursor_in(model); facet_next_of(&at, attr);) {
        struct facet facet;
        facet_read(&at, &facet);
        if (facet.observed_at > t)
            return true;
    }
    return false;
}

static void drop_outdated(struct learner *learner, struct attribute_list values,
                          const struct evidence *piece)
{
    bool implanted = piece->type == EVIDENCE_IMPLANT;
    const struct attribute *first = values.items;
    for (struct facet_cursor at = facet_cursor_in(learner->model);
         facet_next_of(&at, first->name);) {
        term_id member = at.head.believed.value ? at.head.believed.value : at.head.predecessor;
        bool outdated = first->in_list != ((at.head.flags & FACET_MEMBER) != 0) ||
                        (!implanted && !attributes_have_value(values, member));
        if (!outdated || (!implanted && (at.head.flags & FACET_PINNED)))
            continue;
        struct facet facet;
        facet_read(&at, &facet);
        if (first->in_list && learner->judges_tellers)
            liars_compare(learner->world, learner->npc, learner->model->subject.id, &facet, 0,
                          piece);
        learner_drop(learner, &at, piece->t);
    }
}

void learner_weigh_whole(struct learner *learner, struct attribute_list values,
                         const struct evidence *piece)
{
    struct attribute first = values.items[0];
    // Attributes mostly come in the order in which they were first learnt.
    struct facet_cursor at = {learner->model, learner->resume_offset};
    if (!facet_next_of(&at, first.name) && learner->resume_offset > 0) {
        at = facet_cursor_in(learner->model);
        facet_next_of(&at, first.name);
    }
    bool held_as_list = at.head.size > 0 && (at.head.flags & FACET_MEMBER);
    learner->resume_offset = first.in_list || held_as_list ? 0 : at.offset;
    if (!first.in_list && !held_as_list) {
        weigh_from(learner, at, first, piece);
        return;
    }
    // A look at the list that arrives late can only confirm what a newer one left.
    bool late = piece->type == EVIDENCE_OBSERVATION &&
                was_observed_after(learner->model, first.name, piece->t);
    if (!late)
        drop_outdated(learner, values, piece);
    for (const struct attribute *each = values.items; each < values.items + values.count; each++) {
        at = facet_cursor_in(learner->model);
        if (each->value && (!late || facet_find_held(&at, each->name, each->value)))
            learner_weigh(learner, *each, piece);
    }
}
