#include "store/mind/belief/beliefs_format_1.h"

#include "store/mind/belief/rumours.h"

static float read_strength(struct codec *codec)
{
    return codec_float(codec, 0, 0, FACET_MAX_STRENGTH);
}

static uint8_t read_type(struct codec *codec)
{
    return (uint8_t)codec_uint(codec, 0, EVIDENCE_TYPE_COUNT - 1);
}

static struct evidence read_piece(struct codec *codec, const struct facet *facet)
{
    uint8_t type = read_type(codec);
    uint64_t candidate =
        facet->candidate_count > 1 ? codec_uint(codec, 0, facet->candidate_count - 1) : 0;
    struct evidence piece = evidence_first_hand(type, codec_int(codec, 0, TICKS_MAX), 0, 0);
    piece.candidate = (uint8_t)candidate;
    piece.place = codec_optional_term(codec, TERM_ID, 0);
    evidence_set_aged(&piece, read_strength(codec));
    if (evidence_is_first_hand(type))
        return piece;
    piece.recalled_type = read_type(codec);
    piece.source = codec_erasable_id(codec, 0);
    piece.hops = (uint16_t)codec_uint(codec, 0, UINT16_MAX);
    piece.origin.type = read_type(codec);
    piece.origin.npc = codec_erasable_id(codec, 0);
    piece.origin.t = codec_int(codec, 0, TICKS_MAX);
    return piece;
}

static void read_candidates(struct codec *codec, struct facet *facet, enum term_kind value_kind)
{
    facet->candidate_count = 1 + (unsigned)codec_uint(codec, 0, FACET_MAX_CANDIDATES - 1);
    bool may_be_forgotten =
        facet->candidate_count == 1 && value_kind == TERM_LABEL && !(facet->flags & FACET_PINNED);
    for (unsigned i = 0; i < facet->candidate_count; i++) {
        struct candidate_value *candidate = &facet->candidates[i];
        candidate->value = codec_optional_term(codec, value_kind, 0);
        candidate->strength = read_strength(codec);
        candidate->peak = read_strength(codec);
        codec_require(codec, candidate->value || may_be_forgotten);
    }
}

// The values of an attribute are labels, and those of a deed's culprit are ids.
static void read_facet(struct codec *codec, struct facet *facet, enum term_kind value_kind)
{
    facet_init(facet, value_kind == TERM_LABEL ? codec_term(codec, TERM_LABEL, 0) : 0, 0, 0);
    facet->flags = (unsigned)codec_uint(codec, 0, FACET_COMMON_FLAGS);
    facet->day = codec_int(codec, 0, TICKS_MAX);
    facet->predecessor = codec_optional_term(codec, value_kind, 0);
    if (codec_bool(codec, false))
        facet->observed_at = codec_int(codec, 0, TICKS_MAX);
    read_candidates(codec, facet, value_kind);

    facet->piece_count = (unsigned)codec_uint(codec, 0, FACET_MAX_PIECES);
    unsigned supported = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        facet->pieces[i] = read_piece(codec, facet);
        supported |= 1U << facet->pieces[i].candidate;
    }
    codec_require(codec, supported + 1 == 1U << facet->candidate_count);
}

// Each facet is announced by a 1, and a 0 ends them.
void format_1_read_facets(struct codec *codec, struct world *world, struct beliefs *beliefs,
                          struct model *model)
{
    for (struct facet_cursor at = facet_cursor_in(model); codec_bool(codec, false);
         facet_next(&at)) {
        struct facet facet;
        read_facet(codec, &facet, TERM_LABEL);
        if (!codec->failed)
            model_store(world, beliefs, &at, &facet);
    }
}

static void read_rumour(struct codec *codec, struct rumour_draft *draft)
{
    struct rumour_source source = {codec_erasable_id(codec, 0)};
    source.hops = (uint16_t)codec_uint(codec, 0, UINT16_MAX);
    rumour_set_source(draft, source);
    for (uint64_t left = codec_uint(codec, 0, TOLD_MAX); left > 0; left--) {
        term_id hearer = codec_term(codec, TERM_ID, 0);
        if (!codec->failed)
            (hearer == source.teller ? rumour_note_teller : rumour_note_told)(draft, hearer,
                                                                              TOLD_MAX);
    }
    if (!codec_bool(codec, false))
        return;
    struct facet culprit;
    read_facet(codec, &culprit, TERM_ID);
    if (!codec->failed)
        rumour_set_culprit(draft, &culprit);
}

void format_1_read_rumours(struct codec *codec, struct world *world, struct entity *entity)
{
    uint64_t episode = 0;
    for (uint32_t left = codec_count(codec, 0); left > 0; left--) {
        episode += 1 + codec_uint(codec, 0, EPISODE_MAX_ID);
        codec_require(codec, world_has_numbered(world, episode));
        if (codec->failed)
            return;
        struct rumour_draft draft;
        rumour_open(&draft, world, entity, episode);
        read_rumour(codec, &draft);
        rumour_close(&draft);
    }
}
