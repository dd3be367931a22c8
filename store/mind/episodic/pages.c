#include "store/mind/episodic/pages.h"

// With the allocator's header. A mind's first few pages are small, and only a huge episode gets a
// page of its own size.
#define SMALL_PAGE (512 - sizeof(size_t))
#define LARGE_PAGE (1024 - sizeof(size_t))
#define SMALL_PAGE_COUNT 8

void pages_free(struct pages *pages, struct heap *heap)
{
    for (uint32_t i = 0; i < pages->count; i++)
        heap_free(heap, pages->all[i].bytes);
    heap_free(heap, pages->all);
    *pages = (struct pages){0};
}

size_t pages_bytes(const struct pages *pages)
{
    size_t bytes = heap_cost(pages->all);
    for (uint32_t i = 0; i < pages->count; i++)
        bytes += heap_cost(pages->all[i].bytes);
    return bytes;
}

static void make_empty(struct episode_page *page)
{
    *page = (struct episode_page){page->bytes, INT64_MIN, UINT64_MAX, .capacity = page->capacity};
}

static struct episode_page *add_page(struct pages *pages, struct heap *heap, size_t body_size)
{
    size_t capacity = pages->count < SMALL_PAGE_COUNT ? SMALL_PAGE : LARGE_PAGE;
    if (capacity < body_size + sizeof(struct episode_lead))
        capacity = body_size + sizeof(struct episode_lead);
    HEAP_RESERVE(heap, pages->all, pages->capacity, pages->count + 1);
    assert(pages->all);
    struct episode_page *page = &pages->all[pages->count++];
    page->bytes = heap_resize(heap, NULL, capacity);
    page->capacity = (uint16_t)capacity;
    make_empty(page);
    return page;
}

static bool has_room(const struct episode_page *page, size_t body_size)
{
    return page->size + body_size + (page->count + 1U) * sizeof(struct episode_lead) <=
           page->capacity;
}

// The body must be in its place already.
static void count_in(struct episode_page *page, struct episode_lead lead, size_t body_size,
                     const struct episode *head)
{
    *page_lead(page, page->count++) = lead;
    page->size = (uint16_t)(page->size + body_size);
    page->latest = max_i64(page->latest, head->via == VIA_HEARD ? head->heard_at : head->end);
    page->least_id = head->id < page->least_id ? head->id : page->least_id;
    page->greatest_id = head->id > page->greatest_id ? head->id : page->greatest_id;
}

void pages_append(struct pages *pages, struct heap *heap, const struct episode *episode)
{
    struct episode_lead lead;
    uint8_t body[EPISODE_BODY_MAX];
    size_t size = episode_pack(episode, &lead, body);
    struct episode_page *page = pages->count > 0 ? &pages->all[pages->count - 1] : NULL;
    if (!page || !has_room(page, size))
        page = add_page(pages, heap, size);
    memcpy(page->bytes + page->size, body, size);
    count_in(page, lead, size, episode);
}

static bool page_find(const struct episode_page *page, uint64_t id, struct page_place *place)
{
    for (uint16_t index = page->count; index-- > 0;) {
        if (page_lead(page, index)->id_low != (uint32_t)id)
            continue;
        struct packed_episode packed = {page_lead(page, 0), page->bytes};
        for (; packed.lead > page_lead(page, index); packed.lead--)
            packed.body += episode_body_size(packed);
        if (episode_packed_id(packed) == id) {
            place->index = index;
            place->offset = (uint16_t)(packed.body - page->bytes);
            return true;
        }
    }
    return false;
}

// Ids come nearly in order, so few pages' bounds take in any one. The newest are asked for most.
bool pages_find(const struct pages *pages, uint64_t id, struct page_place *place)
{
    for (uint32_t i = pages->count; i-- > 0;) {
        const struct episode_page *page = &pages->all[i];
        if (id >= page->least_id && id <= page->greatest_id && page_find(page, id, place)) {
            place->page = i;
            return true;
        }
    }
    return false;
}

static void free_empty_pages(struct pages *pages, struct heap *heap)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pages->count; i++) {
        if (pages->all[i].count > 0)
            pages->all[kept++] = pages->all[i];
        else
            heap_free(heap, pages->all[i].bytes);
    }
    pages->count = kept;
    pages->all = heap_trim(heap, pages->all, &pages->capacity, kept, sizeof *pages->all);
}

void pages_remove_at(struct pages *pages, struct heap *heap, struct page_place place)
{
    struct episode_page *page = &pages->all[place.page];
    size_t size = episode_body_size(pages_at(pages, place));
    page->size = (uint16_t)(page->size - size);
    memmove(page->bytes + place.offset, page->bytes + place.offset + size,
            (size_t)page->size - place.offset);
    struct episode_lead *last = page_lead(page, --page->count);
    memmove(last + 1, last, (size_t)(page->count - place.index) * sizeof *last);
    if (page->count == 0)
        free_empty_pages(pages, heap);
}

uint32_t pages_remove_if(struct pages *pages, struct terms *terms, const struct removal *removal,
                         uint32_t *pinned_count)
{
    uint32_t removed = 0;
    struct episode_page *to = pages->all; // never ahead of `from`
    for (uint32_t i = 0; i < pages->count; i++) {
        struct episode_page *from = &pages->all[i];
        if (i + 1 < pages->count)
            prefetch_bytes(from[1].bytes, from[1].capacity);
        uint16_t count = from->count;
        make_empty(from);
        for (size_t index = 0, offset = 0, size; index < count; index++, offset += size) {
            struct episode_lead lead = *page_lead(from, index);
            struct packed_episode packed = {&lead, from->bytes + offset};
            size = episode_body_size(packed);
            struct episode episode;
            const uint8_t *rest = episode_unpack_head(packed, &episode);
            if (removal->test(&episode, removal->context)) {
                episode_unpack_rest(rest, packed.body + size, &episode);
                if (removal->farewell)
                    removal->farewell(&episode, removal->context);
                episode_release(terms, &episode);
                *pinned_count -= (episode.flags & EPISODE_PINNED) != 0;
                removed++;
                continue;
            }
            while (to != from && (removed == 0 || !has_room(to, size)))
                to++;
            if (to->bytes + to->size != packed.body)
                memmove(to->bytes + to->size, packed.body, size);
            count_in(to, lead, size, &episode);
        }
    }
    if (removed > 0)
        free_empty_pages(pages, terms->heap);
    return removed;
}
