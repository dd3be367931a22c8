#include "store/world/warmup.h"

#include "store/belief/beliefs.h"
#include "store/episodic/sightings.h"
#include "store/timing/timing.h"

#define CACHE_LINE_BYTES 64
#define MAX_LIVE_FETCHED 12

// GCC deletes a loop, or a function, that does nothing but prefetch.
static void fetch_line(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static void fetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        fetch_line((const char *)start + offset);
    fetch_line((const char *)start + size);
}

void warmup_add(struct warmup *warmup, struct text id, enum warming_role role, term_id *guess)
{
    if (warmup->count == WARMUP_MAX_TERMS)
        return;
    struct warming *warming = &warmup->terms[warmup->count++];
    warming->bucket = terms_bucket(&warmup->world->terms, TERM_ID, id, &warming->hash);
    warming->role = role;
    warming->guess = guess;
    fetch_line(warming->bucket);
}

static void fetch_term(const struct term *term)
{
    fetch_line(term);
    fetch_line((const char *)term + sizeof *term + 8);
}

// Leaves each at the term with its hash, or at none. One link along every chain in each round.
static void find_terms(struct warmup *warmup)
{
    struct warming *seeking[WARMUP_MAX_TERMS];
    size_t count = 0;
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        if ((each->term = *each->bucket)) {
            fetch_term(each->term);
            seeking[count++] = each;
        }
    }
    for (size_t left = 0; count > 0; count = left, left = 0) {
        for (size_t i = 0; i < count; i++) {
            struct warming *each = seeking[i];
            if (each->term->hash != each->hash && (each->term = each->term->next_in_bucket)) {
                fetch_term(each->term);
                seeking[left++] = each;
            }
        }
    }
}

struct mind {
    const struct entity *entity;
    enum warming_role role;
};

static void fetch_parts(struct mind mind)
{
    const struct entity *entity = mind.entity;
    if (mind.role == WARM_BELIEVER) {
        if (entity->beliefs)
            fetch(entity->beliefs, sizeof *entity->beliefs);
        return;
    }
    fetch_line(entity->history.pages.last);
    if (mind.role != WARM_DOER)
        return;
    const struct history *history = &entity->history;
    if (history->live && history->live_count <= MAX_LIVE_FETCHED)
        fetch(history->live, (history->live_count + 1) * sizeof *history->live - 1);
    if (entity->timing)
        fetch(entity->timing, offsetof(struct timing, habits));
    if (entity->sightings)
        fetch(entity->sightings, sizeof *entity->sightings - 1);
}

// What the parts point to.
static void fetch_deeper(struct mind mind)
{
    const struct entity *entity = mind.entity;
    const struct episode_page *page = entity->history.pages.last;
    if (mind.role != WARM_BELIEVER && page)
        fetch(page->bytes + page->size, CACHE_LINE_BYTES / 2);
    if (mind.role != WARM_DOER)
        return;
    const struct sightings *sightings = sightings_of(entity);
    if (entity->timing && entity->timing->diary.fresh.data)
        fetch_line(entity->timing->diary.fresh.data + entity->timing->diary.fresh.size);
    if (sightings->last_found < sightings->count)
        fetch(sightings->items + sightings->last_found, CACHE_LINE_BYTES);
    if (sightings->last_use_found < sightings->use_count)
        fetch(sightings->uses + sightings->last_use_found, CACHE_LINE_BYTES / 2);
}

void warmup_add_known(struct warmup *warmup, term_id id, enum warming_role role)
{
    if (warmup->count == WARMUP_MAX_TERMS)
        return;
    const struct term *term = terms_get(&warmup->world->terms, id);
    warmup->terms[warmup->count++] = (struct warming){.term = term, .role = role};
    fetch_line(term);
}

void warmup_run_known(struct warmup *warmup)
{
    struct mind minds[WARMUP_MAX_TERMS];
    size_t count = 0;
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        const struct term *term = each->term;
        if (!term || each->role == WARM_NAME || term->kind != TERM_ID || !term->owner)
            continue;
        fetch(term->owner, sizeof(struct entity) - 1);
        if (each->role != WARM_ENTITY)
            minds[count++] = (struct mind){term->owner, each->role};
    }
    for (size_t i = 0; i < count; i++)
        fetch_parts(minds[i]);
    for (size_t i = 0; i < count; i++)
        fetch_deeper(minds[i]);
}

void warmup_run(struct warmup *warmup)
{
    find_terms(warmup);
    for (struct warming *each = warmup->terms; each < warmup->terms + warmup->count; each++) {
        *each->guess = each->term ? each->term->id : 0;
        fetch_line(&warmup->world->terms.slots[*each->guess]);
    }
    warmup_run_known(warmup);
}
