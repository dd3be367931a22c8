#include "store/codec/facet_codec.h"

static float code_strength(struct codec *codec, float strength)
{
    return codec_float(codec, strength, 0, FACET_MAX_STRENGTH);
}

static uint8_t code_type(struct codec *codec, uint8_t type)
{
    return (uint8_t)codec_uint(codec, type, EVIDENCE_TYPE_COUNT - 1);
}

static void code_piece(struct codec *codec, struct evidence *piece, unsigned account_count)
{
    piece->type = code_type(codec, piece->type);
    if (account_count > 1)
        piece->account = (uint8_t)codec_uint(codec, piece->account, account_count - 1);
    piece->t = codec_int(codec, piece->t, TICKS_MAX);
    piece->place = codec_optional_term(codec, TERM_ID, piece->place);
    piece->strength = code_strength(codec, piece->strength);
    if (evidence_is_first_hand(piece->type))
        return;
    piece->guise = code_type(codec, piece->guise);
    piece->source = codec_erasable_id(codec, piece->source);
    piece->hops = (uint16_t)codec_uint(codec, piece->hops, UINT16_MAX);
    piece->origin.type = code_type(codec, piece->origin.type);
    piece->origin.npc = codec_erasable_id(codec, piece->origin.npc);
    piece->origin.t = codec_int(codec, piece->origin.t, TICKS_MAX);
}

static void code_accounts(struct codec *codec, struct facet *facet, enum term_kind value_kind)
{
    facet->account_count =
        1 + (unsigned)codec_uint(codec, facet->account_count - 1U, FACET_MAX_ACCOUNTS - 1);
    bool may_be_forgotten =
        facet->account_count == 1 && value_kind == TERM_LABEL && !(facet->flags & FACET_PINNED);
    for (unsigned i = 0; i < facet->account_count; i++) {
        struct account account = codec_is_reading(codec) ? (struct account){0} : facet->accounts[i];
        account.value = codec_optional_term(codec, value_kind, account.value);
        account.strength = code_strength(codec, account.strength);
        account.peak = code_strength(codec, account.peak);
        codec_require(codec, account.value || may_be_forgotten);
        facet->accounts[i] = account;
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
    code_accounts(codec, facet, value_kind);

    facet->piece_count = (unsigned)codec_uint(codec, facet->piece_count, FACET_MAX_PIECES);
    unsigned supported = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (codec_is_reading(codec))
            facet->pieces[i] = (struct evidence){0};
        code_piece(codec, &facet->pieces[i], facet->account_count);
        supported |= 1U << facet->pieces[i].account;
    }
    codec_require(codec, supported + 1 == 1U << facet->account_count);
}
