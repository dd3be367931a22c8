#include "store/engine/warmup.h"

#include "store/mind/belief/beliefs.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/timing/timing.h"

#define MAX_LIVE_FETCHED 12

void warmup_add(struct warmup *warmup, struct text id, enum warming_role role, term_id *guess)
{
    if (warmup->count == WARMUP_MAX_TERMS)
        return;
    struct warming *warming = &warmup->terms[warmup->count++];
    warming->bucket = terms_bucket(&warmup->world->terms, TERM_ID, id, &warming->hash);
    warming->role = role;
    warming->guess = guess;
    prefetch_line(warming->bucket);
}

// Leaves each at the term with its hash, or at none. One link along every chain in each round.
static void find_terms(struct warmup *warmup)
{
    struct warming *seeking[WARMUP_MAX_TERMS];
    size_t count = 0;
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        if ((each->term = *each->bucket)) {
            term_prefetch(each->term);
            seeking[count++] = each;
        }
    }
    for (size_t left = 0; count > 0; count = left, left = 0) {
        for (size_t i = 0; i < count; i++) {
            struct warming *each = seeking[i];
            if (each->term->hash != each->hash && (each->term = each->term->next_in_bucket)) {
                term_prefetch(each->term);
                seeking[left++] = each;
            }
        }
    }
}

struct warming_mind {
    const struct entity *entity;
    enum warming_role role;
};

static void fetch_parts(struct warming_mind warming)
{
    const struct entity *entity = warming.entity;
    if (warming.role == WARM_BELIEVER) {
        if (entity->mind->beliefs)
            prefetch_bytes(entity->mind->beliefs, sizeof *entity->mind->beliefs);
        return;
    }
    pages_prefetch_last(&entity->mind->history.pages);
    if (warming.role != WARM_DOER)
        return;
    const struct history *history = &entity->mind->history;
    if (history->live && history->live_count <= MAX_LIVE_FETCHED)
        prefetch_bytes(history->live, (history->live_count + 1) * sizeof *history->live);
    if (entity->mind->timing)
        prefetch_bytes(entity->mind->timing, offsetof(struct timing, habits));
    if (entity->mind->sightings)
        prefetch_bytes(entity->mind->sightings, sizeof *entity->mind->sightings);
}

// A `begin` adds to the diary, and releases the names of the activity that it ends.
static void fetch_timing(const struct terms *terms, const struct timing *timing)
{
    if (timing->diary.fresh.data)
        prefetch_line(timing->diary.fresh.data + timing->diary.fresh.size);
    for (unsigned i = 0; timing->open.task && i < timing->open.id_count; i++)
        prefetch_line(&terms->slots[timing->open.ids[i]]);
}

// What the parts point to.
static void fetch_deeper(const struct terms *terms, struct warming_mind warming)
{
    const struct entity *entity = warming.entity;
    if (warming.role != WARM_BELIEVER)
        pages_prefetch_end(&entity->mind->history.pages);
    if (warming.role != WARM_DOER)
        return;
    const struct sightings *sightings = sightings_of(entity);
    if (entity->mind->timing)
        fetch_timing(terms, entity->mind->timing);
    if (sightings->last_found < sightings->count)
        prefetch_bytes(sightings->items + sightings->last_found, CACHE_LINE_BYTES);
    if (sightings->last_use_found < sightings->use_count)
        prefetch_bytes(sightings->uses + sightings->last_use_found, CACHE_LINE_BYTES / 2);
}

void warmup_add_known(struct warmup *warmup, term_id id, enum warming_role role)
{
    if (warmup->count == WARMUP_MAX_TERMS)
        return;
    const struct term *term = terms_get(&warmup->world->terms, id);
    warmup->terms[warmup->count++] = (struct warming){.term = term, .role = role};
    prefetch_line(term);
}

void warmup_run_known(struct warmup *warmup)
{
    struct warming_mind minds[WARMUP_MAX_TERMS];
    size_t count = 0;
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        const struct term *term = each->term;
        if (!term || each->role == WARM_NAME || term->kind != TERM_ID || !term->owner)
            continue;
        prefetch_bytes(term->owner, sizeof(struct entity) + sizeof(struct mind));
        if (each->role != WARM_ENTITY)
            minds[count++] = (struct warming_mind){term->owner, each->role};
    }
    for (size_t i = 0; i < count; i++)
        fetch_parts(minds[i]);
    for (size_t i = 0; i < count; i++)
        fetch_deeper(&warmup->world->terms, minds[i]);
}

void warmup_run(struct warmup *warmup)
{
    find_terms(warmup);
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        *each->guess = each->term ? each->term->id : 0;
        prefetch_line(&warmup->world->terms.slots[*each->guess]);
    }
    warmup_run_known(warmup);
}
