#include "store/mind/episodic/pages.h"

// With the allocator's header, a page takes 512 bytes. Only a huge episode gets a larger one.
#define PAGE_CAPACITY (512 - sizeof(size_t) - offsetof(struct episode_page, bytes))

void pages_free(struct pages *pages, struct heap *heap)
{
    for (struct episode_page *page = pages->first, *next; page; page = next) {
        next = page->next;
        heap_free(heap, page);
    }
    *pages = (struct pages){0};
}

size_t pages_bytes(const struct pages *pages)
{
    size_t bytes = 0;
    for (const struct episode_page *page = pages->first; page; page = page->next)
        bytes += heap_cost(page);
    return bytes;
}

static struct episode_page *add_page(struct pages *pages, struct heap *heap, size_t needed)
{
    size_t capacity = needed > PAGE_CAPACITY ? needed : PAGE_CAPACITY;
    struct episode_page *page = heap_zeroed(heap, offsetof(struct episode_page, bytes) + capacity);
    page->latest = INT64_MIN;
    page->capacity = (uint16_t)capacity;
    *(pages->last ? &pages->last->next : &pages->first) = page;
    return pages->last = page;
}

static void cover(struct episode_page *page, const struct episode *episode)
{
    page->latest =
        max_i64(page->latest, episode->via == VIA_HEARD ? episode->heard_at : episode->end);
    if (episode->id > page->greatest_id)
        page->greatest_id = episode->id;
}

void pages_append(struct pages *pages, struct heap *heap, const struct episode *episode)
{
    uint8_t packed[EPISODE_PACKED_MAX];
    size_t size = episode_pack(episode, packed);
    size_t whole_size = episode_packed_size(packed);
    struct episode_page *page = pages->last;
    if (!page || page->size + whole_size > page->capacity)
        page = add_page(pages, heap, whole_size);
    memcpy(page->bytes + page->size, packed, size);
    if (size < whole_size)
        memcpy(page->bytes + page->size + size, episode->objects.many, whole_size - size);
    page->size = (uint16_t)(page->size + whole_size);
    cover(page, episode);
}

const uint8_t *pages_find(const struct pages *pages, uint64_t id)
{
    for (const struct episode_page *page = pages->first; page; page = page->next) {
        if (page->greatest_id < id)
            continue;
        prefetch_line(page->next);
        page_prefetch(page);
        for (size_t at = 0; at < page->size; at += episode_packed_size(page->bytes + at)) {
            if (episode_packed_has_id(page->bytes + at, id))
                return page->bytes + at;
        }
    }
    return NULL;
}

static void free_empty_pages(struct pages *pages, struct heap *heap)
{
    pages->last = NULL;
    for (struct episode_page **link = &pages->first, *page; (page = *link);) {
        if (page->size > 0) {
            link = &page->next;
            pages->last = page;
        } else {
            *link = page->next;
            heap_free(heap, page);
        }
    }
}

uint32_t pages_remove_if(struct pages *pages, struct terms *terms, const struct removal *removal,
                         uint32_t *pinned_count)
{
    uint32_t removed = 0;
    struct episode_page *to = pages->first; // never ahead of `from`
    for (struct episode_page *from = pages->first; from; from = from->next) {
        prefetch_line(from->next);
        page_prefetch(from);
        const uint8_t *end = from->bytes + from->size;
        from->size = 0;
        from->latest = INT64_MIN;
        from->greatest_id = 0;
        for (const uint8_t *packed = from->bytes, *next; packed < end; packed = next) {
            size_t size = episode_packed_size(packed);
            next = packed + size;
            struct episode episode;
            const uint8_t *rest = episode_unpack_head(packed, &episode);
            if (removal->test(&episode, removal->context)) {
                episode_unpack_rest(rest, next, &episode);
                if (removal->farewell)
                    removal->farewell(&episode, removal->context);
                episode_release(terms, &episode);
                *pinned_count -= (episode.flags & EPISODE_PINNED) != 0;
                removed++;
                continue;
            }
            while (to != from && (removed == 0 || to->size + size > to->capacity))
                to = to->next;
            if (to->bytes + to->size != packed)
                memmove(to->bytes + to->size, packed, size);
            to->size = (uint16_t)(to->size + size);
            cover(to, &episode);
        }
    }
    if (removed > 0)
        free_empty_pages(pages, terms->heap);
    return removed;
}
