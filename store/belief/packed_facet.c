#include "store/belief/packed_facet.h"

#include "store/base/varint.h"

static uint8_t *put_float(uint8_t *at, float number)
{
    memcpy(at, &number, sizeof number);
    return at + sizeof number;
}

static float take_float(const uint8_t **at)
{
    float number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

static uint8_t *put_term(uint8_t *at, struct terms *terms, term_id id)
{
    return varint_put(at, terms_retain(terms, id));
}

static uint8_t *put_piece(uint8_t *at, struct terms *terms, const struct evidence *piece)
{
    *at++ = (uint8_t)(piece->type | piece->account << 4);
    at = varint_put(at, zigzag(piece->t));
    at = put_term(at, terms, piece->place);
    at = put_float(at, piece->strength);
    if (evidence_is_first_hand(piece->type))
        return at;
    *at++ = (uint8_t)(piece->guise | piece->origin.type << 4);
    at = put_term(at, terms, piece->source);
    at = put_term(at, terms, piece->origin.npc);
    at = varint_put(at, zigzag(piece->t - piece->origin.t));
    return varint_put(at, piece->hops);
}

static void take_piece(const uint8_t **at, struct evidence *piece)
{
    uint8_t type_and_account = *(*at)++;
    int64_t t = unzigzag(varint_take(at));
    term_id place = (term_id)varint_take(at);
    *piece = evidence_first_hand(type_and_account & 15, t, place, take_float(at));
    piece->account = type_and_account >> 4;
    if (evidence_is_first_hand(piece->type))
        return;
    uint8_t guise_and_origin = *(*at)++;
    piece->guise = guise_and_origin & 15;
    piece->origin.type = guise_and_origin >> 4;
    piece->source = (term_id)varint_take(at);
    piece->origin.npc = (term_id)varint_take(at);
    piece->origin.t = t - unzigzag(varint_take(at));
    piece->hops = (uint16_t)varint_take(at);
}

size_t packed_facet_write(struct terms *terms, const struct facet *facet,
                          uint8_t packed[PACKED_FACET_MAX])
{
    uint8_t *at = packed + sizeof(struct facet_head);
    bool observed = facet->observed_at != FACET_NEVER_OBSERVED;
    *at++ = (uint8_t)(facet->account_count << 1 | observed);
    if (observed)
        at = varint_put(at, zigzag(facet->observed_at));
    for (unsigned i = 1; i < facet->account_count; i++) {
        at = put_term(at, terms, facet->accounts[i].value);
        at = put_float(put_float(at, facet->accounts[i].strength), facet->accounts[i].peak);
    }
    for (unsigned i = 0; i < facet->piece_count; i++)
        at = put_piece(at, terms, &facet->pieces[i]);

    terms_retain(terms, facet_value(facet));
    struct facet_head head = {
        .day = facet->day,
        .attr = terms_retain(terms, facet->attr),
        .predecessor = terms_retain(terms, facet->predecessor),
        .believed = facet->accounts[0],
        .size = (uint16_t)(at - packed),
        .flags = (uint8_t)facet->flags,
        .piece_count = (uint8_t)facet->piece_count,
    };
    memcpy(packed, &head, sizeof head);
    return head.size;
}

void packed_facet_read(const uint8_t *packed, struct facet *facet)
{
    struct facet_head head = packed_facet_head(packed);
    facet_init(facet, head.attr, head.flags, head.day);
    facet->predecessor = head.predecessor;
    facet->accounts[0] = head.believed;
    facet->piece_count = head.piece_count;

    const uint8_t *at = packed + sizeof head;
    facet->account_count = *at >> 1;
    if (*at++ & 1)
        facet->observed_at = unzigzag(varint_take(&at));
    for (unsigned i = 1; i < facet->account_count; i++) {
        facet->accounts[i].value = (term_id)varint_take(&at);
        facet->accounts[i].strength = take_float(&at);
        facet->accounts[i].peak = take_float(&at);
    }
    for (unsigned i = 0; i < facet->piece_count; i++)
        take_piece(&at, &facet->pieces[i]);
}

void packed_facet_release(struct terms *terms, const uint8_t *packed)
{
    struct facet facet;
    packed_facet_read(packed, &facet);
    terms_release(terms, facet.attr);
    terms_release(terms, facet.predecessor);
    for (unsigned i = 0; i < facet.account_count; i++)
        terms_release(terms, facet.accounts[i].value);
    for (unsigned i = 0; i < facet.piece_count; i++) {
        terms_release(terms, facet.pieces[i].place);
        terms_release(terms, facet.pieces[i].source);
        terms_release(terms, facet.pieces[i].origin.npc);
    }
}
