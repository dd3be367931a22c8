#include "store/world/sayings.h"

#include "store/base/dice.h"
#include "store/base/number.h"
#include "store/base/table.h"
#include "store/base/vector.h"

#define SAYINGS_A_BUCKET 3

static uint32_t mask_of(uint32_t bucket_count)
{
    return UINT32_MAX >> __builtin_clz(bucket_count);
}

static struct saying **bucket_of(const struct sayings *all, uint64_t id)
{
    uint32_t mask = mask_of(all->bucket_count);
    uint32_t index = (uint32_t)dice_with(0, id) & mask;
    return &all->buckets[index < all->bucket_count ? index : index & mask >> 1].first;
}

static void link_saying(struct sayings *all, struct saying *saying)
{
    struct saying **bucket = bucket_of(all, saying->id);
    saying->next_in_bucket = *bucket;
    *bucket = saying;
}

static void add_bucket(struct sayings *all, struct heap *heap)
{
    uint32_t added = all->bucket_count++;
    TABLE_REACH(heap, all->buckets, all->bucket_capacity, added);
    all->buckets[added].first = NULL;
    struct saying_bucket *old = &all->buckets[added > 0 ? added & mask_of(added) >> 1 : 0];
    struct saying *chain = old->first;
    old->first = NULL;
    while (chain) {
        struct saying *next = chain->next_in_bucket;
        link_saying(all, chain);
        chain = next;
    }
}

static bool is_made_of(const struct saying *saying, const struct saying_parts *parts)
{
    struct saying_parts own = saying_parts_of(saying);
    return own.id == parts->id && own.t == parts->t && own.manner == parts->manner &&
           memcmp(own.setting.terms, parts->setting.terms, sizeof own.setting.terms) == 0 &&
           text_equal(own.stems, parts->stems) && text_equal(own.key, parts->key) &&
           text_equal(own.text, parts->text) && text_equal(own.vector, parts->vector);
}

static struct saying *create(struct heap *heap, const struct saying_parts *parts)
{
    float scale = vector_scale(parts->vector);
    const struct text pieces[] = {
        parts->stems,
        parts->key,
        parts->text,
        parts->vector,
        // Without a scale, one byte for stem_load to read beyond the last stem.
        {(const char *)&scale, parts->vector.size > 0 ? sizeof scale : 1}};
    size_t size = offsetof(struct saying, bytes);
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        size += pieces[i].size;
    struct saying *saying = heap_zeroed(heap, size > sizeof *saying ? size : sizeof *saying);
    *saying = (struct saying){.id = parts->id,
                              .t = parts->t,
                              .setting = parts->setting,
                              .text_size = (uint32_t)parts->text.size,
                              .stems_size = (uint16_t)parts->stems.size,
                              .key_size = (uint16_t)parts->key.size,
                              .vector_size = (uint16_t)parts->vector.size,
                              .manner = parts->manner};
    char *at = saying->bytes;
    for (size_t i = 0; i < COUNT_OF(pieces); at += pieces[i++].size) {
        if (pieces[i].size > 0)
            memcpy(at, pieces[i].data, pieces[i].size);
    }
    return saying;
}

struct saying *sayings_hold(struct sayings *all, struct heap *heap,
                            const struct saying_parts *parts)
{
    if (all->count >= SAYINGS_A_BUCKET * all->bucket_count)
        add_bucket(all, heap);
    struct saying *saying = *bucket_of(all, parts->id);
    while (saying && !is_made_of(saying, parts))
        saying = saying->next_in_bucket;
    if (!saying) {
        saying = create(heap, parts);
        link_saying(all, saying);
        all->count++;
    }
    saying->holders++;
    return saying;
}

void sayings_let_go(struct sayings *all, struct heap *heap, struct saying *saying)
{
    assert(saying->holders > 0);
    if (--saying->holders > 0)
        return;
    struct saying **link = bucket_of(all, saying->id);
    while (*link != saying)
        link = &(*link)->next_in_bucket;
    *link = saying->next_in_bucket;
    heap_free(heap, saying);
    if (--all->count > 0)
        return;
    while (TABLE_SHED(heap, all->buckets, all->bucket_capacity))
        continue;
    *all = (struct sayings){0};
}
