#include "store/mind/belief/facet_codec.h"

static float code_strength(struct codec *codec, float strength)
{
    return codec_float(codec, strength, 0, FACET_MAX_STRENGTH);
}

static uint8_t code_type(struct codec *codec, uint8_t type)
{
    return (uint8_t)codec_uint(codec, type, EVIDENCE_TYPE_COUNT - 1);
}

static void code_piece(struct codec *codec, struct evidence *piece, unsigned candidate_count)
{
    piece->type = code_type(codec, piece->type);
    if (candidate_count > 1)
        piece->candidate = (uint8_t)codec_uint(codec, piece->candidate, candidate_count - 1);
    piece->t = codec_int(codec, piece->t, TICKS_MAX);
    piece->place = codec_optional_term(codec, TERM_ID, piece->place);
    piece->strength = code_strength(codec, piece->strength);
    if (evidence_is_first_hand(piece->type))
        return;
    piece->recalled_type = code_type(codec, piece->recalled_type);
    piece->source = codec_erasable_id(codec, piece->source);
    piece->hops = (uint16_t)codec_uint(codec, piece->hops, UINT16_MAX);
    piece->origin.type = code_type(codec, piece->origin.type);
    piece->origin.npc = codec_erasable_id(codec, piece->origin.npc);
    piece->origin.t = codec_int(codec, piece->origin.t, TICKS_MAX);
}

static void code_candidates(struct codec *codec, struct facet *facet, enum term_kind value_kind)
{
    facet->candidate_count =
        1 + (unsigned)codec_uint(codec, facet->candidate_count - 1U, FACET_MAX_CANDIDATES - 1);
    bool may_be_forgotten =
        facet->candidate_count == 1 && value_kind == TERM_LABEL && !(facet->flags & FACET_PINNED);
    for (unsigned i = 0; i < facet->candidate_count; i++) {
        struct candidate_value candidate =
            codec_is_reading(codec) ? (struct candidate_value){0} : facet->candidates[i];
        candidate.value = codec_optional_term(codec, value_kind, candidate.value);
        candidate.strength = code_strength(codec, candidate.strength);
        candidate.peak = code_strength(codec, candidate.peak);
        codec_require(codec, candidate.value || may_be_forgotten);
        facet->candidates[i] = candidate;
    }
}

void code_facet(struct codec *codec, struct facet *facet, enum term_kind value_kind)
{
    if (value_kind == TERM_LABEL)
        facet->attr = codec_term(codec, TERM_LABEL, facet->attr);
    facet->flags = (unsigned)codec_uint(codec, facet->flags, FACET_ALL_FLAGS);
    facet->day = codec_int(codec, facet->day, TICKS_MAX);
    facet->predecessor = codec_optional_term(codec, value_kind, facet->predecessor);
    if (codec_bool(codec, facet->observed_at != FACET_NEVER_OBSERVED))
        facet->observed_at = codec_int(codec, facet->observed_at, TICKS_MAX);
    code_candidates(codec, facet, value_kind);

    facet->piece_count = (unsigned)codec_uint(codec, facet->piece_count, FACET_MAX_PIECES);
    unsigned supported = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (codec_is_reading(codec))
            facet->pieces[i] = (struct evidence){0};
        code_piece(codec, &facet->pieces[i], facet->candidate_count);
        supported |= 1U << facet->pieces[i].candidate;
    }
    codec_require(codec, supported + 1 == 1U << facet->candidate_count);
}
