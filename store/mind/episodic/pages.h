// A mind's packed episodes, in the order in which they came, in a list of pages of one size.
// Arrays would not do: a world's minds all grow in step, and none can use what another outgrew.
#pragma once

#include "store/mind/episodic/episode.h"

struct episode_page {
    struct episode_page *next;
    // Of its episodes, so that a search for recent ones can step over it.
    int64_t latest; // end, or hearing
    uint64_t greatest_id;
    uint16_t size, capacity;
    uint8_t bytes[];
};

// Zero it to start. It holds no references to terms.
struct pages {
    struct episode_page *first, *last;
};

void pages_free(struct pages *pages, struct heap *heap);
size_t pages_bytes(const struct pages *pages);

void pages_append(struct pages *pages, struct heap *heap, const struct episode *episode);

// The packed episode with that id, or NULL.
const uint8_t *pages_find(const struct pages *pages, uint64_t id);

struct removal {
    bool (*test)(const struct episode *head, const void *context);        // sees only the head
    void (*farewell)(const struct episode *episode, const void *context); // optional
    const void *context;
};

// Returns how many went, and releases their terms. The rest close up.
uint32_t pages_remove_if(struct pages *pages, struct terms *terms, const struct removal *removal,
                         uint32_t *pinned_count);

struct page_cursor {
    const struct episode_page *page; // NULL if there are none
    uint32_t offset;
};

// Each episode's size leads to the next, so its lines would otherwise come one by one.
static inline void page_prefetch(const struct episode_page *page)
{
    prefetch_bytes(page->bytes, page->size);
}

// Gives the next packed episode. At the end it gives NULL, and stays where more would come.
static inline const uint8_t *page_cursor_next(struct page_cursor *cursor, int64_t least_end)
{
    const struct episode_page *page = cursor->page;
    if (!page)
        return NULL;
    while (cursor->offset == page->size || page->latest < least_end) {
        if (!page->next)
            return NULL;
        *cursor = (struct page_cursor){page = page->next, 0};
        prefetch_line(page->next);
        if (page->latest >= least_end)
            page_prefetch(page);
    }
    const uint8_t *packed = page->bytes + cursor->offset;
    cursor->offset += (uint32_t)episode_packed_size(packed);
    return packed;
}
