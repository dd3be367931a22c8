// A piece of evidence as a mind keeps it: about 5 bytes for a look, and 15 for hearsay. Its time is
// a difference from that of the piece before. Here its names are numbers in the mind's table of
// ids.
#pragma once

#include "store/base/byte_reader.h"
#include "store/mind/belief/facet.h"
#include "store/mind/belief/name_table.h"

#define PACKED_PIECE_MAX 48

// The first byte has the type, and these above it.
enum {
    PIECE_TYPE_BITS = 15,
    PIECE_STRENGTH_BITS = 3 << 4, // 0 for a strength of 0, or one of the next three
    PIECE_USUAL_STRENGTH = 1 << 4,
    PIECE_BYTE_STRENGTH = 2 << 4,
    PIECE_FLOAT_STRENGTH = 3 << 4,
    PIECE_SAME_TIME = 1 << 6, // as the piece before, and so is its origin
    PIECE_UNUSUAL = 1 << 7,   // a byte follows, with the recalled type and the next two

    PIECE_AGED = 1 << 4,
    PIECE_CANDIDATE_SHIFT = 5,
};

// Saved in checkpoints, whatever the rules are. These are their defaults.
static inline float evidence_usual_strength(unsigned type)
{
    return type == EVIDENCE_RETELLING ? 2 : 20;
}

static inline uint8_t *evidence_pack(uint8_t *at, const struct evidence *piece, int64_t previous_t)
{
    uint8_t *first = at++;
    unsigned form = piece->type;
    if (piece->candidate || piece->aged ||
        piece->recalled_type != evidence_recalled_type(piece->type)) {
        form |= PIECE_UNUSUAL;
        *at++ = (uint8_t)(piece->recalled_type | (piece->aged ? PIECE_AGED : 0) |
                          piece->candidate << PIECE_CANDIDATE_SHIFT);
    }
    if (piece->strength == evidence_usual_strength(piece->type)) {
        form |= PIECE_USUAL_STRENGTH;
    } else if (piece->strength > UINT8_MAX || piece->strength != (float)(uint8_t)piece->strength) {
        form |= PIECE_FLOAT_STRENGTH;
        at = float_put(at, piece->strength);
    } else if (piece->strength > 0) {
        form |= PIECE_BYTE_STRENGTH;
        *at++ = (uint8_t)piece->strength;
    }
    bool first_hand = evidence_is_first_hand(piece->type);
    if (piece->t == previous_t && (first_hand || piece->origin.t == piece->t))
        form |= PIECE_SAME_TIME;
    else
        at = varint_put(at, zigzag(piece->t - previous_t));
    *first = (uint8_t)form;
    at = varint_put(at, piece->place);
    if (first_hand)
        return at;
    at = varint_put(at, piece->source);
    at = varint_put(at, piece->origin.npc);
    at = varint_put(at, (uint64_t)piece->hops << 4 | piece->origin.type);
    return form & PIECE_SAME_TIME ? at : varint_put(at, zigzag(piece->origin.t - piece->t));
}

static inline void evidence_unpack(struct byte_reader *reader, struct evidence *piece,
                                   int64_t previous_t)
{
    unsigned form = reader_byte(reader);
    unsigned type = form & PIECE_TYPE_BITS;
    unsigned more = form & PIECE_UNUSUAL ? reader_byte(reader) : evidence_recalled_type(type);
    piece->type = (uint8_t)type;
    piece->recalled_type = more & PIECE_TYPE_BITS;
    piece->candidate = (uint8_t)(more >> PIECE_CANDIDATE_SHIFT);
    piece->aged = more & PIECE_AGED;
    unsigned strength = form & PIECE_STRENGTH_BITS;
    piece->strength = strength == PIECE_USUAL_STRENGTH   ? evidence_usual_strength(type)
                      : strength == PIECE_FLOAT_STRENGTH ? reader_float(reader, FACET_MAX_STRENGTH)
                      : strength == PIECE_BYTE_STRENGTH  ? (float)reader_byte(reader)
                                                         : 0;
    piece->t = form & PIECE_SAME_TIME ? previous_t : reader_sum(reader, previous_t, TICKS_MAX);
    piece->place = reader_uint32(reader);
    if (evidence_is_first_hand(type)) {
        reader_require(reader, type < EVIDENCE_TYPE_COUNT && piece->recalled_type == type);
        piece->source = 0;
        piece->hops = 0;
        piece->origin = (struct origin){piece->t, 0, (uint8_t)type};
        return;
    }
    piece->source = reader_uint32(reader);
    piece->origin.npc = reader_uint32(reader);
    uint64_t hops_and_type = reader_varint(reader);
    piece->hops = (uint16_t)(hops_and_type >> 4);
    piece->origin.type = hops_and_type & PIECE_TYPE_BITS;
    piece->origin.t = form & PIECE_SAME_TIME ? piece->t : reader_sum(reader, piece->t, TICKS_MAX);
    reader_require(reader, hops_and_type >> 4 <= UINT16_MAX &&
                               piece->origin.type < EVIDENCE_TYPE_COUNT &&
                               piece->recalled_type < EVIDENCE_TYPE_COUNT);
}

// Turns its terms into numbers, and counts their uses.
static inline struct evidence evidence_numbered(struct evidence piece, struct name_table *ids,
                                                struct terms *terms)
{
    piece.place = name_table_use(ids, terms, piece.place);
    if (!evidence_is_first_hand(piece.type)) {
        piece.source = name_table_use(ids, terms, piece.source);
        piece.origin.npc = name_table_use(ids, terms, piece.origin.npc);
    }
    return piece;
}

// Turns its numbers back into terms.
static inline void evidence_look_up(struct evidence *piece, const struct name_table *ids)
{
    piece->place = name_table_term(ids, piece->place);
    piece->source = name_table_term(ids, piece->source);
    piece->origin.npc = name_table_term(ids, piece->origin.npc);
}

static inline void evidence_unuse(const struct evidence *piece, struct name_table *ids,
                                  struct terms *terms)
{
    name_table_unuse(ids, terms, piece->place);
    name_table_unuse(ids, terms, piece->source);
    name_table_unuse(ids, terms, piece->origin.npc);
}
