#include "store/mind/belief/packed_facet.h"

#include "store/base/varint.h"

static uint8_t *put_float(uint8_t *at, float number)
{
    memcpy(at, &number, sizeof number);
    return at + sizeof number;
}

static float read_float(const uint8_t *at)
{
    float number;
    memcpy(&number, at, sizeof number);
    return number;
}

static uint8_t *put_term(uint8_t *at, struct terms *terms, term_id id)
{
    return varint_put(at, terms_retain(terms, id));
}

// A piece starts with these, so that they can be reached without reading the rest.
enum {
    PIECE_SIZE,
    PIECE_TYPE_AND_CANDIDATE,
    PIECE_STRENGTH,
    PIECE_SOURCE = PIECE_STRENGTH + sizeof(float), // unless it is first-hand
};

static uint8_t *put_piece(uint8_t *start, struct terms *terms, const struct evidence *piece)
{
    start[PIECE_TYPE_AND_CANDIDATE] = (uint8_t)(piece->type | piece->candidate << 4);
    uint8_t *at = put_float(start + PIECE_STRENGTH, piece->strength);
    bool first_hand = evidence_is_first_hand(piece->type);
    if (!first_hand)
        at = mempcpy(at, &(term_id){terms_retain(terms, piece->source)}, sizeof(term_id));
    at = varint_put(at, zigzag(piece->t));
    at = put_term(at, terms, piece->place);
    if (!first_hand) {
        *at++ = (uint8_t)(piece->recalled_type | piece->origin.type << 4);
        at = put_term(at, terms, piece->origin.npc);
        at = varint_put(at, zigzag(piece->t - piece->origin.t));
        at = varint_put(at, piece->hops);
    }
    start[PIECE_SIZE] = (uint8_t)(at - start);
    return at;
}

// Gives the source, and where the time is.
static const uint8_t *read_source(const uint8_t *start, term_id *source)
{
    *source = 0;
    if (evidence_is_first_hand(start[PIECE_TYPE_AND_CANDIDATE] & 15))
        return start + PIECE_SOURCE;
    memcpy(source, start + PIECE_SOURCE, sizeof *source);
    return start + PIECE_SOURCE + sizeof *source;
}

static void read_piece(const uint8_t *start, struct evidence *piece)
{
    term_id source;
    const uint8_t *at = read_source(start, &source);
    int64_t t = unzigzag(varint_take(&at));
    *piece = evidence_first_hand(start[PIECE_TYPE_AND_CANDIDATE] & 15, t, (term_id)varint_take(&at),
                                 read_float(start + PIECE_STRENGTH));
    piece->candidate = start[PIECE_TYPE_AND_CANDIDATE] >> 4;
    if (evidence_is_first_hand(piece->type))
        return;
    piece->source = source;
    piece->recalled_type = *at & 15;
    piece->origin.type = *at++ >> 4;
    piece->origin.npc = (term_id)varint_take(&at);
    piece->origin.t = t - unzigzag(varint_take(&at));
    piece->hops = (uint16_t)varint_take(&at);
}

size_t packed_facet_write(struct terms *terms, const struct facet *facet,
                          uint8_t packed[PACKED_FACET_MAX])
{
    uint8_t *at = packed + sizeof(struct facet_head);
    *at++ = (uint8_t)facet->candidate_count;
    for (unsigned i = 0; i < facet->candidate_count; i++)
        terms_retain(terms, facet->candidates[i].value);
    at = mempcpy(at, facet->candidates + 1,
                 (facet->candidate_count - 1) * sizeof *facet->candidates);
    for (unsigned i = 0; i < facet->piece_count; i++)
        at = put_piece(at, terms, &facet->pieces[i]);

    struct facet_head head = {
        .day = facet->day,
        .observed_at = facet->observed_at,
        .attr = terms_retain(terms, facet->attr),
        .predecessor = terms_retain(terms, facet->predecessor),
        .believed = facet->candidates[0],
        .size = (uint16_t)(at - packed),
        .flags = (uint8_t)facet->flags,
        .piece_count = (uint8_t)facet->piece_count,
    };
    memcpy(packed, &head, sizeof head);
    return head.size;
}

// After the head come the count of candidates, the rivals from 1 on, and then the pieces.
static size_t rival_offset(unsigned candidate)
{
    return sizeof(struct facet_head) + 1 + (candidate - 1) * sizeof(struct candidate_value);
}

static size_t pieces_offset(const uint8_t *packed)
{
    return rival_offset(packed[sizeof(struct facet_head)]);
}

void packed_facet_read(const uint8_t *packed, struct facet *facet)
{
    struct facet_head head = packed_facet_head(packed);
    facet_init(facet, head.attr, head.flags, head.day);
    facet->observed_at = head.observed_at;
    facet->predecessor = head.predecessor;
    facet->candidates[0] = head.believed;
    facet->piece_count = head.piece_count;

    facet->candidate_count = packed[sizeof head];
    for (unsigned i = 1; i < facet->candidate_count; i++)
        memcpy(&facet->candidates[i], packed + rival_offset(i), sizeof *facet->candidates);
    const uint8_t *at = packed + pieces_offset(packed);
    for (unsigned i = 0; i < facet->piece_count; i++, at += at[PIECE_SIZE])
        read_piece(at, &facet->pieces[i]);
}

struct evidence packed_facet_first_piece(const uint8_t *packed)
{
    const uint8_t *at = packed + pieces_offset(packed);
    while (at[PIECE_TYPE_AND_CANDIDATE] >> 4 != 0)
        at += at[PIECE_SIZE];
    struct evidence piece;
    read_piece(at, &piece);
    return piece;
}

static void release_piece(struct terms *terms, const uint8_t *start)
{
    struct evidence piece;
    read_piece(start, &piece);
    terms_release(terms, piece.place);
    terms_release(terms, piece.source);
    terms_release(terms, piece.origin.npc);
}

void packed_facet_release(struct terms *terms, const uint8_t *packed)
{
    struct facet_head head = packed_facet_head(packed);
    terms_release(terms, head.attr);
    terms_release(terms, head.predecessor);
    terms_release(terms, head.believed.value);
    for (unsigned i = 1; i < packed[sizeof head]; i++) {
        struct candidate_value rival;
        memcpy(&rival, packed + rival_offset(i), sizeof rival);
        terms_release(terms, rival.value);
    }
    for (const uint8_t *at = packed + pieces_offset(packed); at < packed + head.size;
         at += at[PIECE_SIZE])
        release_piece(terms, at);
}

size_t packed_facet_trim(struct terms *terms, uint8_t *packed, const struct rules *rules)
{
    struct facet_head head = packed_facet_head(packed);
    if (head.piece_count <= rules->limits.evidence)
        return head.size;
    uint8_t *kept = packed + pieces_offset(packed);
    struct evidence_filter filter = {0};
    for (const uint8_t *at = kept; at < packed + head.size; at += at[PIECE_SIZE])
        filter.left[at[PIECE_TYPE_AND_CANDIDATE] >> 4]++;
    for (const uint8_t *at = kept, *next; at < packed + head.size; at = next) {
        next = at + at[PIECE_SIZE];
        if (evidence_filter_keeps(&filter, at[PIECE_TYPE_AND_CANDIDATE] >> 4, rules)) {
            kept = (uint8_t *)memmove(kept, at, (size_t)(next - at)) + (next - at);
        } else {
            release_piece(terms, at);
            head.piece_count--;
        }
    }
    head.size = (uint16_t)(kept - packed);
    memcpy(packed, &head, sizeof head);
    return head.size;
}

static void scale_pieces(uint8_t *at, const uint8_t *end, double factor)
{
    for (; at < end; at += at[PIECE_SIZE])
        put_float(at + PIECE_STRENGTH, (float)(read_float(at + PIECE_STRENGTH) * factor));
}

// The piece since `midnight` that this one repeats, or NULL.
static uint8_t *find_twin(uint8_t *at, const uint8_t *end, const struct evidence *piece,
                          int64_t midnight)
{
    for (; at < end; at += at[PIECE_SIZE]) {
        if (evidence_recalled_type(at[PIECE_TYPE_AND_CANDIDATE]) != piece->recalled_type)
            continue;
        term_id source;
        const uint8_t *time = read_source(at, &source);
        if (source == piece->source && unzigzag(varint_take(&time)) >= midnight)
            return at;
    }
    return NULL;
}

int packed_facet_confirm(struct world *world, const struct rules *rules, uint8_t *packed,
                         const struct evidence *piece, uint8_t added[PACKED_PIECE_MAX])
{
    struct facet_head head = packed_facet_head(packed);
    int64_t midnight = world->today * rules->calendar.day_length;
    if (packed[sizeof head] != 1 || (head.flags & FACET_PINNED) || head.day > world->today ||
        head.piece_count == FACET_MAX_PIECES || piece->strength > FACET_MAX_STRENGTH ||
        piece->t < midnight)
        return -1;
    uint8_t *first = packed + pieces_offset(packed);
    uint8_t *twin = NULL;
    if (head.day == world->today) {
        twin = find_twin(first, packed + head.size, piece, midnight);
    } else {
        double factor = compound(rules->beliefs.decay, world->today - head.day);
        scale_pieces(first, packed + head.size, factor);
        head.believed.strength = (float)(head.believed.strength * factor);
        head.day = world->today;
    }
    float standing = twin ? read_float(twin + PIECE_STRENGTH) : 0;
    candidate_add(&head.believed, piece->strength, standing);
    if (twin && piece->strength > standing)
        put_float(twin + PIECE_STRENGTH, piece->strength);
    int size = twin ? 0 : (int)(put_piece(added, &world->terms, piece) - added);
    head.size = (uint16_t)(head.size + size);
    head.piece_count = (uint8_t)(head.piece_count + !twin);
    if (piece->type == EVIDENCE_OBSERVATION)
        head.observed_at = max_i64(head.observed_at, piece->t);
    if (piece->type != EVIDENCE_RETELLING)
        head.flags &= (uint8_t)~FACET_MISTAKEN;
    memcpy(packed, &head, sizeof head);
    return size;
}
