// A facet as a mind keeps it, in about 80 bytes: a head that says all that a search or a night
// needs, and then its rivals and evidence as varints. It holds term ids, so it stays in memory.
#pragma once

#include "store/mind/belief/facet.h"
#include "store/mind/mind.h"

#define PACKED_PIECE_MAX 48
#define PACKED_FACET_MAX (160 + FACET_MAX_PIECES * PACKED_PIECE_MAX)

struct facet_head {
    int64_t day, observed_at;
    term_id attr, predecessor;
    struct candidate_value believed;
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
struct evidence packed_facet_first_piece(const uint8_t *packed); // of the believed value
void packed_facet_release(struct terms *terms, const uint8_t *packed);

// Does what facet_trim would, in place. Returns the new size.
size_t packed_facet_trim(struct terms *terms, uint8_t *packed, const struct rules *rules);

// Nearly all evidence is today's, for a believed value that has no rival. This does for such a
// piece what facet_age and facet_weigh would, in place. It gives how many bytes it has put in
// `added`, which must then be appended, or -1 if the piece is not of that kind and nothing has
// changed.
int packed_facet_confirm(struct world *world, const struct rules *rules, uint8_t *packed,
                         const struct evidence *piece, uint8_t added[PACKED_PIECE_MAX]);
