#include "store/world/warmup.h"

#include "store/episodic/sightings.h"
#include "store/timing/timing.h"

#define CACHE_LINE_BYTES 64
#define MAX_LIVE_FETCHED 8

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

void warmup_add(struct warmup *warmup, enum term_kind kind, struct text text)
{
    if (warmup->count == WARMUP_MAX_TERMS)
        return;
    struct warming *warming = &warmup->terms[warmup->count++];
    warming->bucket = terms_bucket(&warmup->world->terms, kind, text, &warming->hash);
    fetch_line(warming->bucket);
}

static void fetch_term(struct warming *warming, const struct term *term)
{
    warming->term = term;
    if (term)
        fetch(term, sizeof *term + 16);
}

static const struct entity *entity_of(const struct warming *warming)
{
    const struct term *term = warming->term;
    return term && term->kind == TERM_ID ? term->owner : NULL;
}

static void fetch_owner(const struct terms *terms, const struct term *term)
{
    fetch_line(&terms->slots[term->id]);
    if (term->owner)
        fetch(term->owner, sizeof(struct entity));
}

static void fetch_mind(const struct entity *entity)
{
    const struct history *history = &entity->history;
    if (history->live && history->live_count <= MAX_LIVE_FETCHED)
        fetch(history->live, history->live_count * sizeof *history->live);
    if (history->packed)
        fetch(history->packed + history->packed_size, CACHE_LINE_BYTES / 2);
    if (entity->timing)
        fetch(entity->timing, offsetof(struct timing, habits));
    if (entity->sightings)
        fetch_line(entity->sightings);
}

// What the parts that fetch_mind brought in point to.
static void fetch_deeper(const struct entity *entity)
{
    const struct sightings *sightings = sightings_of(entity);
    if (entity->timing && entity->timing->diary.fresh.data)
        fetch_line(entity->timing->diary.fresh.data + entity->timing->diary.fresh.size);
    if (sightings->last_found < sightings->count)
        fetch(sightings->items + sightings->last_found, CACHE_LINE_BYTES);
    if (sightings->last_use_found < sightings->use_count)
        fetch(sightings->uses + sightings->last_use_found, CACHE_LINE_BYTES / 2);
}

void warmup_run(struct warmup *warmup)
{
    struct warming *end = warmup->terms + warmup->count;
    for (struct warming *each = warmup->terms; each < end; each++)
        fetch_term(each, *each->bucket);
    for (bool moved = true; moved;) { // one link along every chain in each round
        moved = false;
        for (struct warming *each = warmup->terms; each < end; each++) {
            if (each->term && each->term->hash != each->hash) {
                fetch_term(each, each->term->next_in_bucket);
                moved = true;
            }
        }
    }
    for (struct warming *each = warmup->terms; each < end; each++) {
        if (each->term)
            fetch_owner(&warmup->world->terms, each->term);
    }
    for (struct warming *each = warmup->terms; each < end; each++) {
        if (entity_of(each))
            fetch_mind(entity_of(each));
    }
    for (struct warming *each = warmup->terms; each < end; each++) {
        if (entity_of(each))
            fetch_deeper(entity_of(each));
    }
}
