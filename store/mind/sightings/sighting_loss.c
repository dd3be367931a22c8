#include "store/mind/sightings/sighting_loss.h"

#include "store/base/keymap.h"
#include "store/base/shortlist.h"
#include "store/mind/episodic/forgetting.h"

void sightings_remove_if(struct world *world, struct entity *npc,
                         bool (*test)(const struct sighting *, const void *), const void *context)
{
    struct sightings *sightings = npc->mind->sightings;
    if (!sightings)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct sighting each = sightings->items[i];
        if (!test(&sightings->items[i], context)) {
            sightings->items[kept++] = each;
            continue;
        }
        terms_release(&world->terms, each.object);
        terms_release(&world->terms, each.place);
        terms_release(&world->terms, each.state);
        world->totals.sightings--;
        npc->changed = true;
    }
    sightings->count = kept;
}

void sightings_remove_uses_if(struct world *world, struct entity *npc,
                              bool (*test)(const struct use *, const void *), const void *context)
{
    struct sightings *sightings = npc->mind->sightings;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sightings->use_count; i++) {
        struct use each = sightings->uses[i];
        if (!test(&sightings->uses[i], context)) {
            sightings->uses[kept++] = each;
            continue;
        }
        terms_release(&world->terms, each.object);
        terms_release(&world->terms, each.task);
        npc->changed = true;
    }
    sightings->use_count = kept;
}

static bool is_of_object(const struct sighting *sighting, const void *object)
{
    return sighting->object == *(const term_id *)object;
}

static bool is_use_of_object(const struct use *use, const void *object)
{
    return use->object == *(const term_id *)object;
}

uint32_t sightings_forget(struct world *world, struct entity *npc, term_id object)
{
    if (!npc->mind->sightings)
        return 0;
    uint32_t before = npc->mind->sightings->count;
    sightings_remove_if(world, npc, is_of_object, &object);
    sightings_remove_uses_if(world, npc, is_use_of_object, &object);
    return before - npc->mind->sightings->count;
}

#define REPEATED INT64_MIN // as a time or a day

static bool is_repeated(const struct sighting *sighting, const void *context)
{
    (void)context;
    return sighting->t == REPEATED;
}

static bool is_repeated_use(const struct use *use, const void *context)
{
    (void)context;
    return use->day == REPEATED;
}

static uint32_t number_pair(struct keymap *pairs, uint32_t first, uint32_t second)
{
    return keymap_add(pairs, (uint64_t)first << 32 | second);
}

static void mark_repeated(struct sightings *all)
{
    struct keymap spots = keymap_of(all->count);
    struct keymap kinds = keymap_of(all->count);
    struct sighting **latest = heap_zeroed(NULL, all->count * sizeof(void *));
    for (uint32_t i = 0; i < all->count; i++) {
        struct sighting *each = &all->items[i];
        uint32_t spot = number_pair(&spots, each->object, each->place);
        struct sighting **kept = &latest[number_pair(&kinds, spot, each->state)];
        struct sighting *older = *kept && (*kept)->t > each->t ? each : *kept;
        if (older != each)
            *kept = each;
        if (older) {
            (*kept)->attended_at = max_i64((*kept)->attended_at, older->attended_at);
            older->t = REPEATED;
        }
    }
    heap_free(NULL, latest);
    keymap_close(&spots);
    keymap_close(&kinds);
}

static void mark_repeated_uses(struct sightings *all)
{
    struct keymap kinds = keymap_of(all->use_count);
    struct use **firsts = heap_zeroed(NULL, all->use_count * sizeof(void *));
    for (uint32_t i = 0; i < all->use_count; i++) {
        struct use *each = &all->uses[i];
        struct use **first = &firsts[number_pair(&kinds, each->object, each->task)];
        if (*first) {
            (*first)->day = max_i64((*first)->day, each->day);
            each->day = REPEATED;
        } else {
            *first = each;
        }
    }
    heap_free(NULL, firsts);
    keymap_close(&kinds);
}

void sightings_drop_repeats(struct world *world, struct entity *npc)
{
    mark_repeated(npc->mind->sightings);
    mark_repeated_uses(npc->mind->sightings);
    sightings_remove_if(world, npc, is_repeated, NULL);
    sightings_remove_uses_if(world, npc, is_repeated_use, NULL);
}

static bool is_any_use(const struct use *use, const void *context)
{
    (void)use, (void)context;
    return true;
}

void sightings_forget_uses(struct world *world, struct entity *npc)
{
    sightings_remove_uses_if(world, npc, is_any_use, NULL);
}

struct rank {
    double retention;
    int64_t t;
    const void *item; // its place in its array
};

static int weakest_first(const void *first, const void *second)
{
    const struct rank *a = first;
    const struct rank *b = second;
    if (a->retention != b->retention)
        return ORDER(a->retention, b->retention);
    return a->t != b->t ? ORDER(a->t, b->t) : ORDER((const char *)a->item, (const char *)b->item);
}

struct fading {
    const struct rules *rules;
    int64_t today;
    struct rank last_to_go;
    struct keymap sighted;
};

static struct rank rank_of(const struct sighting *sighting, const struct fading *fading)
{
    int64_t age_days = fading->today - calendar_day(&fading->rules->calendar, sighting->t);
    return (struct rank){sighting->saliency / sqrt((double)max_i64(age_days, 1)), sighting->t,
                         sighting};
}

static bool is_crowded_out(const struct sighting *sighting, const void *context)
{
    struct rank rank = rank_of(sighting, context);
    return weakest_first(&rank, &((const struct fading *)context)->last_to_go) <= 0;
}

static bool is_use_crowded_out(const struct use *use, const void *last_to_go)
{
    return weakest_first(&(struct rank){0, use->day, use}, last_to_go) <= 0;
}

// Closes the shortlist.
static struct rank last_of(struct shortlist *weakest)
{
    const struct rank *ranks = shortlist_finish(weakest);
    struct rank last = ranks[weakest->count - 1];
    shortlist_close(weakest);
    return last;
}

void sightings_make_room(struct world *world, struct entity *npc, const struct rules *rules,
                         int64_t today)
{
    const struct sightings *sightings = npc->mind->sightings;
    struct fading fading = {rules, today};
    int64_t cap = rules->limits.sightings;
    if (sightings->count > cap) {
        struct shortlist weakest =
            SHORTLIST(struct rank, shortlist_excess(sightings->count, cap), weakest_first);
        for (uint32_t i = 0; i < sightings->count; i++) {
            struct rank rank = rank_of(&sightings->items[i], &fading);
            shortlist_offer(&weakest, &rank);
        }
        fading.last_to_go = last_of(&weakest);
        sightings_remove_if(world, npc, is_crowded_out, &fading);
    }
    if (sightings->use_count > cap) {
        struct shortlist oldest =
            SHORTLIST(struct rank, shortlist_excess(sightings->use_count, cap), weakest_first);
        for (uint32_t i = 0; i < sightings->use_count; i++)
            shortlist_offer(&oldest,
                            &(struct rank){0, sightings->uses[i].day, &sightings->uses[i]});
        fading.last_to_go = last_of(&oldest);
        sightings_remove_uses_if(world, npc, is_use_crowded_out, &fading.last_to_go);
    }
}

static bool has_faded(const struct sighting *sighting, const void *context)
{
    const struct fading *fading = context;
    return fading->today - calendar_day(&fading->rules->calendar, sighting->t) >
           forgetting_last_age(sighting->saliency, 1, fading->rules);
}

// What a thing is for lasts while the NPC knows where one is, or else as long as a plain deed.
static bool is_use_old(const struct use *use, const struct fading *fading)
{
    return fading->today - use->day >
           forgetting_last_age(fading->rules->episodes.importance, 1, fading->rules);
}

static bool has_use_faded(const struct use *use, const void *context)
{
    const struct fading *fading = context;
    return is_use_old(use, fading) && keymap_find(&fading->sighted, use->object) == KEYMAP_ABSENT;
}

void sightings_fade(struct world *world, struct entity *npc, const struct rules *rules,
                    int64_t morning)
{
    struct sightings *sightings = npc->mind->sightings;
    struct fading fading = {rules, morning};
    sightings_remove_if(world, npc, has_faded, &fading);
    sightings_make_room(world, npc, rules, morning);
    struct use oldest = {.day = morning};
    for (uint32_t i = 0; i < sightings->use_count; i++)
        oldest.day = min_i64(oldest.day, sightings->uses[i].day);
    if (is_use_old(&oldest, &fading)) {
        fading.sighted = keymap_of(sightings->count);
        for (uint32_t i = 0; i < sightings->count; i++)
            keymap_add(&fading.sighted, sightings->items[i].object);
        sightings_remove_uses_if(world, npc, has_use_faded, &fading);
        keymap_close(&fading.sighted);
    }
    sightings->items = heap_trim(&world->heap, sightings->items, &sightings->capacity,
                                 sightings->count, sizeof *sightings->items);
    sightings->uses = heap_trim(&world->heap, sightings->uses, &sightings->use_capacity,
                                sightings->use_count, sizeof *sightings->uses);
}
