#include "store/engine/most_told.h"

#include "store/engine/catch_up.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/recall.h"
#include "store/names/spelling.h"

#define ALL_SHARES ((uint64_t)1 << 32)
#define POINTS_A_STEP 4096

static int most_told_first(const void *first, const void *second)
{
    const struct terms *terms = ((const struct ranked_point *)first)->terms;
    const struct talking_point *a = first;
    const struct talking_point *b = second;
    if (a->recent != b->recent)
        return ORDER(b->recent, a->recent);
    if (a->holders != b->holders)
        return ORDER(b->holders, a->holders);
    int order = ORDER(b->episode, a->episode);
    for (size_t i = 0; order == 0 && i < COUNT_OF(a->terms); i++)
        order = terms_compare(terms, a->terms[i], b->terms[i]);
    return order;
}

void most_told_init(struct most_told *told, struct text about, size_t limit, size_t most_counted)
{
    *told = (struct most_told){about, most_counted, .share_count = ALL_SHARES,
                               .found = SHORTLIST(struct ranked_point, limit, most_told_first)};
}

static void begin_reading(struct most_told *told, struct world *world)
{
    told->scan = (struct scan){.reads_minds = true};
    if (told->is_of_members)
        scan_list(&told->scan, world, term_list_of(&told->members));
    else if (told->about.data)
        spelling_add(&told->scan.mentions, told->about);
    told->places = keymap_of(0);
    told->suspects = keymap_of(0);
}

static void end_reading(struct most_told *told, struct world *world)
{
    scan_close(&told->scan);
    keymap_close(&told->places);
    keymap_close(&told->suspects);
    told->places = told->suspects = (struct keymap){0};
    buffer_close(&told->points);
    buffer_close(&told->blamers);
    terms_release_held(&world->terms, &told->held);
}

static void release_point(struct terms *terms, const struct talking_point *point)
{
    for (size_t i = 0; i < COUNT_OF(point->terms); i++)
        terms_release(terms, point->terms[i]);
}

void most_told_close(struct most_told *told, struct world *world)
{
    for (size_t i = 0; i < BUFFER_COUNT(&told->points, struct talking_point); i++)
        release_point(&world->terms, BUFFER_ITEMS(&told->points, struct talking_point) + i);
    end_reading(told, world);
    terms_release_held(&world->terms, &told->members);
    terms_release_held(&world->terms, &told->found_terms);
    shortlist_close(&told->found);
}

static bool is_counted_now(const struct most_told *told, uint64_t hash)
{
    return (hash >> 32) - told->first_share < told->share_count;
}

// After a move or a merger, two minds may differ on a detail. Who is read first must not decide.
static void agree_on(struct terms *terms, term_id *kept, term_id offered)
{
    if (offered && offered != *kept && (!*kept || terms_compare(terms, offered, *kept) < 0))
        terms_replace(terms, kept, offered);
}

// Finds it by its hash, or adds a copy. Gives its place.
static uint32_t count_holder(struct most_told *told, struct terms *terms, uint64_t hash,
                             struct talking_point held)
{
    uint32_t place = keymap_add(&told->places, hash);
    if (place == BUFFER_COUNT(&told->points, struct talking_point)) {
        for (size_t i = 0; i < COUNT_OF(held.terms); i++)
            terms_retain(terms, held.terms[i]);
        BUFFER_PUSH(&told->points, held);
    } else {
        struct talking_point *point = BUFFER_ITEMS(&told->points, struct talking_point) + place;
        point->holders += held.holders;
        point->recent += held.recent;
        point->is_told |= held.is_told;
        for (size_t i = 0; i < COUNT_OF(held.terms); i++)
            agree_on(terms, &point->terms[i], held.terms[i]);
    }
    return place;
}

static void count_blame(struct most_told *told, struct terms *terms, uint32_t place, term_id actor)
{
    uint32_t suspect = keymap_add(&told->suspects, (uint64_t)place << 32 | actor);
    if (suspect == BUFFER_COUNT(&told->blamers, uint32_t)) {
        BUFFER_PUSH(&told->blamers, (uint32_t){0});
        terms_hold(terms, &told->held, (struct term_list){&actor, 1});
    }
    uint32_t blamers = ++BUFFER_ITEMS(&told->blamers, uint32_t)[suspect];
    struct talking_point *point = BUFFER_ITEMS(&told->points, struct talking_point) + place;
    if (blamers > point->blamers ||
        (blamers == point->blamers && terms_compare(terms, actor, point->actor) < 0)) {
        point->blamers = blamers;
        terms_replace(terms, &point->actor, actor);
    }
}

static bool is_recent(const struct world *world, int64_t t)
{
    return world->today - calendar_day(&world->rules->calendar, t) <
           world->rules->conversation.news_days;
}

static void count_deeds(struct most_told *told, struct world *world, const struct entity *npc)
{
    struct terms *terms = &world->terms;
    const struct talk_filter *filter = &told->filter;
    term_id about = told->about.data ? terms_find(terms, TERM_ID, told->about) : 0;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *deed;
         (about || !told->about.data) && (deed = history_next(&reader));) {
        uint64_t hash = dice_with(0, deed->id);
        if (!is_counted_now(told, hash))
            continue;
        history_whole(&reader);
        bool is_weighty = deed->importance >= world->rules->rumours.importance;
        bool is_private = deed->via == VIA_SELF && !is_weighty && !deed->audience &&
                          rumour_seek(&beliefs_of(npc)->rumours, deed->id).size == 0;
        bool is_wanted =
            filter->context ? filter->takes_deed(filter->context, world, npc, deed) : !is_private;
        if (!is_wanted || (about && !recall_is_about(terms, deed, npc->id, about)))
            continue;
        struct talking_point held = {
            deed->id, .holders = 1,
            .recent = deed->via == VIA_HEARD && is_recent(world, deed->heard_at),
            .is_told = deed->via == VIA_HEARD || (deed->via == VIA_SAW && is_weighty)};
        held.task = deed->task;
        held.target = deed->target;
        held.knower = npc->id;
        held.key = deed->key ? terms_intern(terms, TERM_LABEL, terms_text(terms, deed->key)) : 0;
        count_blame(told, terms, count_holder(told, terms, hash, held),
                    episode_actor(deed, npc->id));
        terms_release(terms, held.key);
    }
}

static void count_model(struct most_told *told, struct world *world, const struct model *model)
{
    struct terms *terms = &world->terms;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        uint64_t claim = (uint64_t)terms_fingerprint(terms, at.head.attr) << 32 |
                         terms_fingerprint(terms, at.head.believed.value);
        uint64_t share = dice_with(dice_with(1, model->subject.fingerprint), claim);
        if (!at.head.believed.value || (at.head.flags & FACET_WHEREABOUTS) ||
            !is_counted_now(told, share))
            continue;
        struct talking_point held = {.holders = 1};
        held.subject = model->subject.id;
        held.attr = at.head.attr;
        held.value = at.head.believed.value;
        if (told->filter.context && !told->filter.takes_belief(told->filter.context, world, &held))
            continue;
        struct facet facet;
        facet_read(&at, &facet);
        for (const struct evidence *piece = facet.pieces; piece < facet.pieces + facet.piece_count;
             piece++) {
            bool is_hearsay = piece->candidate == 0 && evidence_is_hearsay(piece->type);
            held.is_told |= is_hearsay;
            held.recent |= is_hearsay && is_recent(world, piece->t);
        }
        // Two names may share a fingerprint, but not a term.
        count_holder(
            told, terms,
            dice_with(dice_with(share, held.subject), (uint64_t)held.attr << 32 | held.value),
            held);
    }
}

static int64_t count_mind(void *context, struct world *world, struct entity *npc)
{
    struct most_told *told = context;
    const struct beliefs *beliefs = beliefs_of(npc);
    if (!told->omits_deeds)
        count_deeds(told, world, npc);
    if (told->omits_beliefs)
        return effort_of_mind(npc);
    if (told->about.data)
        count_model(told, world,
                    model_find(world, npc, terms_find(&world->terms, TERM_ID, told->about)));
    for (uint32_t i = 0; !told->about.data && i < beliefs->models.count; i++)
        count_model(told, world, model_at(beliefs, i));
    return effort_of_mind(npc);
}

// Takes some of the points off the table. False once there are none.
static bool rank_some(struct most_told *told, struct terms *terms)
{
    for (unsigned i = 0; i < POINTS_A_STEP && told->points.size > 0; i++) {
        told->points.size -= sizeof(struct talking_point);
        struct ranked_point next = {
            BUFFER_ITEMS(&told->points,
                         struct talking_point)[BUFFER_COUNT(&told->points, struct talking_point)],
            terms};
        if (!told->has_overflowed && (next.point.is_told || told->filter.context) &&
            shortlist_would_take(&told->found, &next)) {
            terms_hold(terms, &told->found_terms,
                       (struct term_list){next.point.terms, COUNT_OF(next.point.terms)});
            shortlist_offer(&told->found, &next);
        }
        release_point(terms, &next.point);
    }
    return told->points.size > 0;
}

enum scan_state most_told_step(struct most_told *told, struct world *world)
{
    if (!told->places.keys)
        begin_reading(told, world);
    if (!told->scan.is_done) {
        enum scan_state state = scan_step(&told->scan, world, count_mind, told);
        told->has_overflowed = told->places.count > told->most_counted && told->share_count > 1;
        if (told->has_overflowed)
            scan_close(&told->scan);
        return told->scan.is_done ? SCAN_MORE : state;
    }
    if (rank_some(told, &world->terms))
        return SCAN_MORE;
    end_reading(told, world);
    if (told->has_overflowed)
        told->share_count /= 2;
    else
        told->first_share += told->share_count;
    return told->first_share < ALL_SHARES ? SCAN_MORE : SCAN_DONE;
}
