// A facet as a mind keeps it, in about 65 bytes: a head that says all that a search or a night
// needs, and then its rivals and evidence as varints. It holds term ids, so it stays in memory.
#pragma once

#include "store/belief/facet.h"

#define PACKED_FACET_MAX (160 + FACET_MAX_PIECES * 48)

struct facet_head {
    int64_t day;
    term_id attr, predecessor;
    struct account believed;
    uint16_t size; // of the whole
    uint8_t flags, piece_count;
};

static inline struct facet_head packed_facet_head(const uint8_t *packed)
{
    struct facet_head head;
    memcpy(&head, packed, sizeof head);
    return head;
}

static inline double facet_head_strength(const struct facet_head *head, const struct rules *rules,
                                         int64_t today)
{
    int64_t nights = head->flags & FACET_PINNED ? 0 : today - head->day;
    return head->believed.strength * compound(rules->beliefs.decay, nights);
}

// Returns the size. The packed facet holds its terms until packed_facet_release.
size_t packed_facet_write(struct terms *terms, const struct facet *facet,
                          uint8_t packed[PACKED_FACET_MAX]);
void packed_facet_read(const uint8_t *packed, struct facet *facet);
void packed_facet_release(struct terms *terms, const uint8_t *packed);
