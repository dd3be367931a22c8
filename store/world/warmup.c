#include "store/world/warmup.h"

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

static const struct timing *timing_of(const struct warming *warming)
{
    return entity_of(warming) ? entity_of(warming)->timing : NULL;
}

static void fetch_owner(const struct terms *terms, const struct term *term)
{
    fetch_line(&terms->slots[term->id]);
    if (term->owner)
        fetch(term->owner, sizeof(struct entity));
}

static void fetch_history(const struct history *history)
{
    if (history->live && history->live_count <= MAX_LIVE_FETCHED)
        fetch(history->live, history->live_count * sizeof *history->live);
    if (history->packed)
        fetch(history->packed + history->packed_size, CACHE_LINE_BYTES / 2);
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
            fetch_history(&entity_of(each)->history);
        if (timing_of(each))
            fetch(timing_of(each), offsetof(struct timing, habits));
    }
    for (struct warming *each = warmup->terms; each < end; each++) {
        if (timing_of(each) && timing_of(each)->diary.fresh.data)
            fetch_line(timing_of(each)->diary.fresh.data + timing_of(each)->diary.fresh.size);
    }
}
