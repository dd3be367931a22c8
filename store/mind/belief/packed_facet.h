// A facet as a mind keeps it and a row holds it, in about 50 bytes. It is a record with a head,
// which says all that a search or a night needs, and then the rivals and the evidence.
#pragma once

#include "store/mind/belief/packed_evidence.h"
#include "store/mind/mind.h"

#define PACKED_FACET_MAX (256 + FACET_MAX_PIECES * PACKED_PIECE_MAX)

// The tables that a facet's numbers refer to. The values of a deed's culprit are ids too.
struct facet_names {
    struct name_table *ids, *values;
};

struct facet_head {
    int64_t day;
    term_id attr, predecessor;
    struct candidate_value believed;
    uint16_t size; // of the whole
    uint8_t flags, piece_count;
};

// Above a packed facet's common flags.
enum {
    PACKED_HAS_PEAK = FACET_COMMON_FLAGS + 1, // other than its strength
    PACKED_HAS_PREDECESSOR = PACKED_HAS_PEAK << 1,
    PACKED_HAS_RIVALS = PACKED_HAS_PEAK << 2,
};

__attribute__((always_inline)) static inline struct facet_head
packed_facet_head(const uint8_t *packed, const struct name_table *values)
{
    const uint8_t *at = packed;
    size_t rest = varint_take(&at);
    struct facet_head head = {.size = (uint16_t)((size_t)(at - packed) + rest)};
    head.attr = name_table_term(values, (name_number)varint_take(&at));
    unsigned form = *at++;
    head.flags = form & FACET_COMMON_FLAGS;
    head.piece_count = *at++;
    head.believed.value = name_table_term(values, (name_number)varint_take(&at));
    head.believed.strength = float_take(&at);
    head.believed.peak = form & PACKED_HAS_PEAK ? float_take(&at) : head.believed.strength;
    uint64_t day_and_secrecy = varint_take(&at);
    head.day = unzigzag(day_and_secrecy >> 1);
    head.flags |= day_and_secrecy & 1 ? FACET_SECRET : 0;
    if (form & PACKED_HAS_PREDECESSOR)
        head.predecessor = name_table_term(values, (name_number)varint_take(&at));
    return head;
}

static inline term_id packed_facet_attr(const uint8_t *packed, const struct name_table *values)
{
    varint_take(&packed);
    return name_table_term(values, (name_number)varint_take(&packed));
}

static inline double facet_head_strength(const struct facet_head *head, const struct rules *rules,
                                         int64_t today)
{
    int64_t nights = head->flags & FACET_PINNED ? 0 : today - head->day;
    return head->believed.strength * compound(rules->beliefs.decay, nights);
}

// Returns the size. The packed facet uses its names until packed_facet_release.
size_t packed_facet_write(struct facet_names names, struct terms *terms, const struct facet *facet,
                          uint8_t packed[PACKED_FACET_MAX]);
void packed_facet_read(struct facet_names names, const uint8_t *packed, struct facet *facet);
void packed_facet_release(struct facet_names names, struct terms *terms, const uint8_t *packed);

// Of the believed value.
struct evidence packed_facet_first_piece(struct facet_names names, const uint8_t *packed);

// Does what facet_trim would, and also drops the believed value's pieces from before `least_t` but
// its first. Returns the size of `trimmed`, which then stands for `packed`, or 0 if no piece goes.
size_t packed_facet_trim(struct facet_names names, struct terms *terms, const uint8_t *packed,
                         const struct rules *rules, int64_t least_t,
                         uint8_t trimmed[PACKED_FACET_MAX]);

// Nearly all evidence is today's, for a believed value that has no rival. This does for such a
// piece what facet_age and facet_weigh would. Returns the size of `confirmed`, which then stands
// for `packed`, or 0 if the piece is not of that kind.
size_t packed_facet_confirm(struct facet_names names, struct world *world,
                            const struct rules *rules, const uint8_t *packed,
                            const struct evidence *piece, uint8_t confirmed[PACKED_FACET_MAX]);

// Steps over a facet in a row, checks it, and counts its uses of names. `someone` is the number of
// SOMEONE among the ids, or 0.
void packed_facet_adopt(struct facet_names names, name_number someone, struct byte_reader *reader);

// The same for a piece that has been unpacked. False if it is not sound.
static inline bool evidence_adopt(const struct evidence *piece, struct name_table *ids,
                                  name_number someone)
{
    return name_table_adopt(ids, piece->place) && (!someone || piece->place != someone) &&
           name_table_adopt(ids, piece->source) && name_table_adopt(ids, piece->origin.npc);
}
