// A mind's packed episodes, in the order in which they came, in pages of a few sizes. One array
// would not do: a world's minds all grow in step, and none can use what another outgrew.
//
// A search reads the table of pages, then the leads of the pages that are left, and only then an
// episode. Where one page ends and the next starts is not stored, and decides nothing.
#pragma once

#include "store/mind/episodic/episode.h"

struct episode_page {
    uint8_t *bytes; // the bodies from the start, and their leads backwards from the end
    // Bounds on its episodes.
    int64_t latest; // end, or hearing
    uint64_t least_id, greatest_id;
    uint16_t size; // of the bodies
    uint16_t count, capacity;
};

// Zero it to start. It holds no references to terms.
struct pages {
    struct episode_page *all; // none is empty
    uint32_t count, capacity;
};

static inline struct episode_lead *page_lead(const struct episode_page *page, size_t index)
{
    return (struct episode_lead *)(page->bytes + page->capacity) - 1 - index;
}

static inline void page_prefetch_leads(const struct episode_page *page)
{
    prefetch_bytes(page_lead(page, page->count - 1U), page->count * sizeof(struct episode_lead));
}

// What the next pages_append will touch. The second needs what the first fetches.
static inline void pages_prefetch_last(const struct pages *pages)
{
    if (pages->count > 0)
        prefetch_bytes(&pages->all[pages->count - 1], sizeof *pages->all);
}

static inline void pages_prefetch_end(const struct pages *pages)
{
    if (pages->count == 0)
        return;
    const struct episode_page *page = &pages->all[pages->count - 1];
    prefetch_bytes(page->bytes + page->size, CACHE_LINE_BYTES / 2);
    prefetch_line(page_lead(page, page->count - 1U) - 1);
}

void pages_free(struct pages *pages, struct heap *heap);
size_t pages_bytes(const struct pages *pages);

void pages_append(struct pages *pages, struct heap *heap, const struct episode *episode);

// Zero is the first episode's.
struct page_place {
    uint32_t page;
    uint16_t index, offset;
};

static inline struct packed_episode pages_at(const struct pages *pages, struct page_place place)
{
    const struct episode_page *page = &pages->all[place.page];
    return (struct packed_episode){page_lead(page, place.index), page->bytes + place.offset};
}

// Gives the episode at the place, and steps past it. It may leave out those that ended before
// `least_end`. At the end it gives no lead, and stays where more would come.
static inline struct packed_episode pages_next(const struct pages *pages, struct page_place *place,
                                               int64_t least_end)
{
    if (pages->count == 0)
        return (struct packed_episode){0};
    const struct episode_page *page = &pages->all[place->page];
    while (place->index == page->count || page->latest < least_end) {
        if (place->page + 1 == pages->count)
            return (struct packed_episode){0};
        *place = (struct page_place){place->page + 1};
        if ((++page)->latest >= least_end)
            prefetch_bytes(page->bytes, page->capacity);
    }
    struct packed_episode packed = pages_at(pages, *place);
    place->index++;
    place->offset = (uint16_t)(place->offset + episode_body_size(packed));
    return packed;
}

bool pages_find(const struct pages *pages, uint64_t id, struct page_place *place);

// It does not release the terms.
void pages_remove_at(struct pages *pages, struct heap *heap, struct page_place place);

struct removal {
    bool (*test)(const struct episode *head, const void *context);        // sees only the head
    void (*farewell)(const struct episode *episode, const void *context); // optional
    const void *context;
};

// Returns how many went, and releases their terms. The rest close up.
uint32_t pages_remove_if(struct pages *pages, struct terms *terms, const struct removal *removal,
                         uint32_t *pinned_count);
