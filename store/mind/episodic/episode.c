#include "store/mind/episodic/episode.h"

// Which of the rest's fields follow.
enum {
    HAS_PARENT = 1 << 0,
    HAS_COUNT = 1 << 1,
    HAS_VALENCE = 1 << 2,
    HAS_RARE_FLAGS = 1 << 3,
    TERM_BITS_SHIFT = 3, // a bit for each but the task, which is always there
};

const char *const via_names[VIA_COUNT] = {"self", "saw", "heard"};

const enum term_kind episode_term_kinds[EPISODE_TERM_COUNT] = {
    TERM_TASK,  TERM_ID,   TERM_ID,  TERM_ID, TERM_LABEL, TERM_GROUP,
    TERM_LABEL, TERM_DATA, TERM_KEY, TERM_ID, TERM_GROUP, TERM_KEY,
};

void episode_retain(struct terms *terms, const struct episode *episode)
{
    for (unsigned i = 0, span = episode_term_span(episode); i < span; i++)
        terms_retain(terms, episode->terms[i]);
    for (size_t offset = 0; offset < episode->objects.size;)
        terms_retain(terms, objects_next(&episode->objects, &offset));
}

void episode_release(struct terms *terms, const struct episode *episode)
{
    for (unsigned i = 0, span = episode_term_span(episode); i < span; i++)
        terms_release(terms, episode->terms[i]);
    for (size_t offset = 0; offset < episode->objects.size;)
        terms_release(terms, objects_next(&episode->objects, &offset));
}

size_t episode_pack(const struct episode *episode, struct episode_lead *lead,
                    uint8_t body[EPISODE_BODY_MAX])
{
    uint8_t *at = body;
    unsigned percent = (unsigned)(episode->importance + PERCENT - 1) / PERCENT;
    bool is_inexact = episode->id >> 32 || percent * PERCENT != (unsigned)episode->importance;
    if (is_inexact)
        at = varint_put(varint_put(at, episode->id >> 32), (uint64_t)episode->importance);
    *at++ = (uint8_t)((episode->flags & EPISODE_HEAD_FLAGS) | (episode->level - 1) << 4);
    at = varint_put(at, zigzag(episode->end));
    at = varint_put(at, (uint64_t)(episode->end - episode->start) << 2 | episode->via);
    if (episode->via == VIA_HEARD)
        at = varint_put(at, (uint64_t)(episode->heard_at - episode->start));

    unsigned present = (episode->parent ? HAS_PARENT : 0U) | (episode->count > 1 ? HAS_COUNT : 0U) |
                       (episode->valence ? HAS_VALENCE : 0U) |
                       (episode->flags & EPISODE_RARE_FLAGS ? HAS_RARE_FLAGS : 0U);
    unsigned terms = episode_term_bits(episode);
    present |= (terms & ~1U) << TERM_BITS_SHIFT;
    at = varint_put(at, present);
    if (episode->via != VIA_SELF)
        *at++ = episode->given_percent;
    if (present & HAS_PARENT)
        at = varint_put(at, episode->id - episode->parent);
    for (; terms; terms &= terms - 1)
        at = varint_put(at, episode->terms[__builtin_ctz(terms)]);
    if (present & HAS_COUNT)
        at = varint_put(at, episode->count);
    if (present & HAS_VALENCE)
        at = varint_put(at, zigzag(episode->valence));
    if (present & HAS_RARE_FLAGS)
        at = varint_put(at, episode->flags & EPISODE_RARE_FLAGS);
    if (episode->objects.size > 0)
        at = varint_put(at, episode->objects.own_size);
    if (episode->objects.size > OBJECTS_INLINE_BYTES)
        memcpy(at, episode->objects.many, episode->objects.size);
    else
        memcpy(at, episode->objects.few, OBJECTS_INLINE_BYTES);
    size_t size = (size_t)(at - body) + episode->objects.size;
    *lead = (struct episode_lead){(uint32_t)episode->id, percent & 127, is_inexact,
                                  size > UINT8_MAX ? 0 : (uint8_t)size};
    if (size <= UINT8_MAX)
        return size;
    memmove(body + sizeof(uint16_t), body, size);
    size += sizeof(uint16_t);
    body[0] = (uint8_t)size;
    body[1] = (uint8_t)(size >> 8);
    return size;
}

const uint8_t *episode_unpack_head(struct packed_episode packed, struct episode *episode)
{
    const uint8_t *at = episode_body_fields(packed);
    episode->id = packed.lead->id_low;
    episode->importance = packed.lead->percent * PERCENT;
    if (packed.lead->is_inexact) {
        episode->id |= varint_take(&at) << 32;
        episode->importance = (millionths)varint_take(&at);
    }
    episode->flags = *at & EPISODE_HEAD_FLAGS;
    episode->level = (uint8_t)((*at++ >> 4) + 1);
    episode->end = unzigzag(varint_take(&at));
    uint64_t duration_and_via = varint_take(&at);
    episode->start = episode->end - (int64_t)(duration_and_via >> 2);
    episode->via = duration_and_via & 3;
    episode->heard_at = episode->via == VIA_HEARD ? episode->start + (int64_t)varint_take(&at) : 0;
    return at;
}

void episode_unpack_rest(const uint8_t *rest, const uint8_t *end, struct episode *episode)
{
    uint64_t present = varint_take(&rest);
    episode->given_percent = episode->via != VIA_SELF ? *rest++ : 0;
    episode->parent = present & HAS_PARENT ? episode->id - varint_take(&rest) : 0;
    memset(episode->terms, 0, sizeof episode->terms);
    for (unsigned terms = (unsigned)(present >> TERM_BITS_SHIFT | 1); terms; terms &= terms - 1)
        episode->terms[__builtin_ctz(terms)] = (term_id)varint_take(&rest);
    episode->count = present & HAS_COUNT ? (uint32_t)varint_take(&rest) : 1;
    episode->valence = present & HAS_VALENCE ? (millionths)unzigzag(varint_take(&rest)) : 0;
    if (present & HAS_RARE_FLAGS)
        episode->flags |= (uint16_t)varint_take(&rest);
    size_t own_size = rest < end ? varint_take(&rest) : 0;
    if (rest < end)
        episode->objects = objects_view(rest, (size_t)(end - rest), own_size);
    else
        episode->objects.size = episode->objects.own_size = 0;
}
