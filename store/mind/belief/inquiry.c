#include "store/mind/belief/inquiry.h"

#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/sightings/search.h"
#include "store/world/truth.h"

static int by_position(const void *first, const void *second)
{
    const struct belief_position *a = first;
    const struct belief_position *b = second;
    int order = text_compare(a->subject, b->subject);
    order = order ? order : text_compare(a->attr, b->attr);
    return order ? order : text_compare(a->member, b->member);
}

static void offer(struct shortlist *page, const struct terms *terms,
                  const struct belief_query *query, struct belief belief, struct attribute about)
{
    belief.position =
        (struct belief_position){terms_text(terms, belief.subject), terms_text(terms, about.name),
                                 terms_text(terms, about.in_list ? about.value : 0)};
    if (by_position(&belief.position, &query->after) > 0)
        shortlist_offer(page, &belief);
}

static void offer_model(struct shortlist *page, const struct terms *terms,
                        const struct belief_query *query, const struct model *model)
{
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        term_id value = at.head.believed.value;
        bool wanted = query->attr.data ? facet_is_named(terms, &at.head, query->attr)
                                       : !(at.head.flags & FACET_WHEREABOUTS);
        if (wanted && (value || query->forgotten_too))
            offer(page, terms, query,
                  (struct belief){.subject = model->subject.id, at.offset, model},
                  (struct attribute){at.head.attr, value ? value : at.head.predecessor,
                                     at.head.flags & FACET_MEMBER});
    }
}

struct shortlist inquiry_beliefs(const struct world *world, const struct entity *npc,
                                 const struct belief_query *query)
{
    const struct terms *terms = &world->terms;
    struct shortlist page = SHORTLIST(struct belief, query->limit + 1, by_position);
    if (query->subject == npc->id) {
        struct attribute_list own = query->attr.data
                                        ? profile_find(terms, npc->profile, query->attr)
                                        : profile_attributes(npc->profile);
        for (uint32_t i = 0; i < own.count; i++) {
            if (own.items[i].value)
                offer(&page, terms, query,
                      (struct belief){.subject = npc->id, .own = &own.items[i]}, own.items[i]);
        }
    } else if (query->subject) {
        offer_model(&page, terms, query, model_find(world, npc, query->subject));
    } else {
        for (uint32_t i = 0; i < beliefs_of(npc)->models.count; i++)
            offer_model(&page, terms, query, model_at(npc->mind->beliefs, i));
    }
    struct belief *beliefs = shortlist_finish(&page);
    for (size_t i = 0; i < page.count; i++)
        beliefs[i].rules = world_rules_of(world, npc);
    return page;
}

void belief_read(const struct world *world, const struct belief *belief, struct facet *facet)
{
    const struct rules *rules = belief->rules;
    if (belief->model) {
        facet_read(&(struct facet_cursor){belief->model, belief->offset}, facet);
        facet_age(facet, rules, world->today);
        facet_trim(facet, rules);
        facet_age_pieces(facet, rules);
        return;
    }
    facet_init(facet, belief->own->name, belief->own->in_list ? FACET_MEMBER : 0, world->today);
    facet_weigh(
        facet, belief->own->value,
        evidence_first_hand(EVIDENCE_REFLECTION, world->clock, 0, rules->evidence.reflection),
        rules);
}

static bool goes_back_to_a_look(const struct facet *facet)
{
    for (const struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->candidate == 0 && piece->origin.type == EVIDENCE_OBSERVATION)
            return true;
    }
    return false;
}

bool belief_is_accurate(const struct world *world, term_id subject, const struct facet *facet)
{
    const struct terms *terms = &world->terms;
    if ((facet->flags & FACET_WHEREABOUTS) && goes_back_to_a_look(facet))
        return true;
    struct text attr = terms_text(terms, facet->attr);
    struct attribute_list truth = profile_find(terms, truth_profile(world, subject), attr);
    if (truth.count == 0 && text_equal(attr, DEAD))
        return text_is(terms_text(terms, facet_value(facet)),
                       truth_is_dead_at(world, subject, world->clock) ? "true" : "false");
    return attributes_have_value(truth, facet_value(facet));
}

static int best_match_first(const void *first, const void *second)
{
    const struct match *a = first;
    const struct match *b = second;
    if (a->agreeing != b->agreeing)
        return ORDER(b->agreeing, a->agreeing);
    return a->conflicting != b->conflicting ? ORDER(a->conflicting, b->conflicting)
                                            : text_compare(a->subject, b->subject);
}

static struct match match_of(const struct model *model, struct attribute_list description)
{
    struct match match = {0};
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        bool described = false;
        bool agrees = false;
        for (uint32_t i = 0; at.head.believed.value && i < description.count; i++) {
            if (description.items[i].name != at.head.attr)
                continue;
            described = true;
            agrees |= description.items[i].value == at.head.believed.value;
        }
        match.agreeing += agrees;
        match.conflicting += described && !agrees && !(at.head.flags & FACET_MEMBER);
    }
    return match;
}

struct shortlist inquiry_matches(const struct world *world, const struct entity *npc,
                                 struct attribute_list description, size_t limit)
{
    struct shortlist best = SHORTLIST(struct match, limit, best_match_first);
    for (uint32_t i = 0; i < beliefs_of(npc)->models.count; i++) {
        const struct model *model = model_at(npc->mind->beliefs, i);
        struct match match = match_of(model, description);
        match.subject = terms_text(&world->terms, model->subject.id);
        if (match.agreeing > 0)
            shortlist_offer(&best, &match);
    }
    shortlist_finish(&best);
    return best;
}

// False if it is outside the period. An NPC that was only told knows no more than the day or night.
static bool find_lead(const struct world *world, const struct facet *facet, struct window half_day,
                      const struct period *period, struct lead *lead)
{
    const struct calendar *calendar = &world->rules->calendar;
    *lead = (struct lead){lead->subject, facet_value(facet), .t = half_day.from, .via = VIA_HEARD};
    for (const struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->candidate != 0 || piece->recalled_type != EVIDENCE_OBSERVATION)
            continue;
        // The newest look may have been at a rival.
        int64_t newest =
            facet->candidate_count == 1 ? max_i64(facet->observed_at, piece->t) : piece->t;
        int64_t t = period_overlaps(period, calendar, newest, newest + 1) ? newest : piece->t;
        lead->via = VIA_SAW;
        lead->t = t >= half_day.from && t < half_day.to ? t : half_day.from;
    }
    return period_overlaps(period, calendar, lead->t,
                           lead->via == VIA_SAW ? lead->t + 1 : half_day.to);
}

void inquiry_whereabouts(const struct world *world, const struct entity *npc, term_id subject,
                         const struct period *period, struct shortlist *leads)
{
    const struct calendar *calendar = &world->rules->calendar;

    for (struct facet_cursor at = facet_cursor_in(model_find(world, npc, subject));
         facet_next(&at);) {
        struct half_day half;
        if (!(at.head.flags & FACET_WHEREABOUTS) || !at.head.believed.value ||
            !whereabouts_parse(terms_text(&world->terms, at.head.attr), &half))
            continue;
        struct facet facet;
        facet_read(&at, &facet);
        struct lead lead = {subject};
        if (find_lead(world, &facet, half_day_ticks(calendar, half), period, &lead))
            shortlist_offer(leads, &lead);
    }
}

static void add(struct keymap *people, const struct terms *terms, term_id id)
{
    if (id && !terms_is_someone(terms, id))
        keymap_add(people, id);
}

static void add_map_keys(struct keymap *people, const struct sorted_map *map, size_t size)
{
    for (uint32_t i = 0; i < map->count; i++) {
        struct map_key key;
        memcpy(&key, (const char *)map->records + i * size, sizeof key);
        keymap_add(people, key.id);
    }
}

void inquiry_add_subjects(const struct world *world, const struct entity *npc,
                          struct keymap *people)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    for (struct rumour_cursor at = {&beliefs->rumours}; rumour_next(&at);)
        add(people, &world->terms, name_table_term(&beliefs->names.ids, at.rumour.source));
    add_map_keys(people, &beliefs->models, sizeof(struct model));
    add_map_keys(people, &beliefs->relations, sizeof(struct relation));
    add_map_keys(people, &beliefs->residues, sizeof(struct residue));
}

struct keymap inquiry_acquaintances(const struct world *world, const struct entity *npc)
{
    const struct terms *terms = &world->terms;
    struct keymap people = keymap_of(0);
    for (struct history_reader reader = history_read(&npc->mind->history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        add(&people, terms, episode->actor);
        add(&people, terms, episode->target);
        struct term_list companions = group_members(terms, episode->companions);
        for (uint32_t i = 0; i < companions.count; i++)
            add(&people, terms, companions.ids[i]);
    }
    inquiry_add_subjects(world, npc, &people);
    return people;
}
