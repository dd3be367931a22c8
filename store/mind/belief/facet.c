#include "store/mind/belief/facet.h"

void facet_init(struct facet *facet, term_id attr, unsigned flags, int64_t day)
{
    facet->attr = attr;
    facet->predecessor = 0;
    facet->flags = flags;
    facet->day = day;
    facet->observed_at = FACET_NEVER_OBSERVED;
    facet->candidate_count = facet->piece_count = 0;
    facet->candidates[0] = (struct candidate_value){0};
}

const struct evidence *facet_first_piece(const struct facet *facet, unsigned candidate)
{
    const struct evidence *piece = facet->pieces;
    while (piece->candidate != candidate)
        piece++;
    return piece;
}

bool facet_has_evidence(const struct facet *facet, unsigned candidate, enum evidence_type type)
{
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (facet->pieces[i].candidate == candidate && facet->pieces[i].recalled_type == type)
            return true;
    }
    return false;
}

static void scale_candidate(struct facet *facet, unsigned candidate, double factor)
{
    facet->candidates[candidate].strength = (float)(facet->candidates[candidate].strength * factor);
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->candidate == candidate)
            piece->strength = (float)(piece->strength * factor);
    }
}

void facet_age(struct facet *facet, const struct rules *rules, int64_t today)
{
    if (today > facet->day && !(facet->flags & FACET_PINNED)) {
        double factor = compound(rules->beliefs.decay, today - facet->day);
        for (unsigned candidate = 0; candidate < facet->candidate_count; candidate++)
            facet->candidates[candidate].strength =
                (float)(facet->candidates[candidate].strength * factor);
        for (unsigned i = 0; i < facet->piece_count; i++) {
            if (facet->pieces[i].aged)
                facet->pieces[i].strength = (float)(facet->pieces[i].strength * factor);
        }
    }
    facet->day = today;
}

float facet_piece_strength(const struct facet *facet, const struct evidence *piece,
                           const struct rules *rules)
{
    if (piece->aged || (facet->flags & FACET_PINNED))
        return piece->strength;
    int64_t day = calendar_day(&rules->calendar, piece->t);
    return (float)(piece->strength * compound(rules->beliefs.decay, facet->day - day));
}

void facet_age_pieces(struct facet *facet, const struct rules *rules)
{
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++)
        evidence_set_aged(piece, facet_piece_strength(facet, piece, rules));
}

void facet_set_pinned(struct facet *facet, bool pinned, const struct rules *rules)
{
    if (pinned == ((facet->flags & FACET_PINNED) != 0))
        return;
    facet_age_pieces(facet, rules);
    facet->flags ^= FACET_PINNED;
}

static void cut_rivals(struct facet *facet, double most)
{
    for (unsigned candidate = 1; candidate < facet->candidate_count; candidate++) {
        if (facet->candidates[candidate].strength > most)
            scale_candidate(facet, candidate, most / facet->candidates[candidate].strength);
    }
}

void facet_remove_candidate(struct facet *facet, unsigned candidate)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        struct evidence piece = facet->pieces[i];
        if (piece.candidate == candidate)
            continue;
        piece.candidate = (uint8_t)(piece.candidate - (piece.candidate > candidate));
        facet->pieces[kept++] = piece;
    }
    facet->piece_count = kept;
    array_close_gap(facet->candidates, &facet->candidate_count, candidate,
                    sizeof *facet->candidates);
}

unsigned facet_find_candidate(const struct facet *facet, term_id value)
{
    unsigned candidate = 0;
    while (candidate < facet->candidate_count && facet->candidates[candidate].value != value)
        candidate++;
    return candidate;
}

static unsigned weakest_rival(const struct facet *facet)
{
    unsigned weakest = 1;
    for (unsigned candidate = 2; candidate < facet->candidate_count; candidate++) {
        if (facet->candidates[candidate].strength < facet->candidates[weakest].strength)
            weakest = candidate;
    }
    return weakest;
}

static unsigned open_candidate(struct facet *facet, term_id value)
{
    if (facet->candidate_count == FACET_MAX_CANDIDATES)
        facet_remove_candidate(facet, weakest_rival(facet));
    facet->candidates[facet->candidate_count] = (struct candidate_value){value};
    return facet->candidate_count++;
}

// Whether a new piece repeats one that is held: the same seeming type, source, value and day.
static bool repeats(const struct evidence *held, const struct evidence *piece,
                    const struct calendar *calendar)
{
    return held->recalled_type == piece->recalled_type && held->source == piece->source &&
           held->candidate == piece->candidate && !evidence_is_lapse(held->type) &&
           calendar_day(calendar, held->t) == calendar_day(calendar, piece->t);
}

static void unlist_oldest(struct facet *facet)
{
    unsigned oldest = 0;
    while (facet_first_piece(facet, facet->pieces[oldest].candidate) == &facet->pieces[oldest])
        oldest++;
    array_close_gap(facet->pieces, &facet->piece_count, oldest, sizeof *facet->pieces);
}

static void add_piece(struct facet *facet, const struct evidence *piece, const struct rules *rules)
{
    float strength = facet_piece_strength(facet, piece, rules);
    for (struct evidence *held = facet->pieces; held < facet->pieces + facet->piece_count; held++) {
        if (!repeats(held, piece, &rules->calendar))
            continue;
        float standing = facet_piece_strength(facet, held, rules);
        candidate_add(&facet->candidates[piece->candidate], strength, standing);
        if (strength > standing) {
            held->strength = piece->strength;
            held->aged = piece->aged;
        }
        return;
    }
    if (facet->piece_count == FACET_MAX_PIECES)
        unlist_oldest(facet);
    facet->pieces[facet->piece_count++] = *piece;
    candidate_add(&facet->candidates[piece->candidate], strength, 0);
}

static void promote(struct facet *facet, unsigned candidate)
{
    struct candidate_value believed = facet->candidates[0];
    facet->candidates[0] = facet->candidates[candidate];
    facet->candidates[candidate] = believed;
    for (struct evidence *piece = facet->pieces; piece < facet->pieces + facet->piece_count;
         piece++) {
        if (piece->candidate == 0 || piece->candidate == candidate)
            piece->candidate = (uint8_t)(candidate - piece->candidate);
    }
}

static bool takes_over_at_once(const struct facet *facet, const struct evidence *piece,
                               const struct rules *rules)
{
    return piece->type == EVIDENCE_IMPLANT ||
           (piece->type == EVIDENCE_OBSERVATION && rules->beliefs.eyes_win &&
            piece->t >= facet->observed_at);
}

static bool revise(struct facet *facet, term_id value, struct evidence piece, bool at_once,
                   const struct rules *rules)
{
    bool pinned = facet->flags & FACET_PINNED;
    if (pinned && piece.type != EVIDENCE_IMPLANT)
        return false;
    piece.strength = fminf(piece.strength, FACET_MAX_STRENGTH);
    float strength = facet_piece_strength(facet, &piece, rules);
    if (piece.type == EVIDENCE_IMPLANT) // its strength is the designer's, and need not be round
        evidence_set_aged(&piece, strength);
    term_id before = facet_value(facet);
    if (!before)
        facet->candidate_count = facet->piece_count = 0;

    unsigned candidate = facet_find_candidate(facet, value);
    if (candidate == FACET_MAX_CANDIDATES && !at_once &&
        strength <= facet->candidates[weakest_rival(facet)].strength)
        return false;
    if (candidate == facet->candidate_count)
        candidate = open_candidate(facet, value);
    piece.candidate = (uint8_t)candidate;
    add_piece(facet, &piece, rules);
    if (piece.type == EVIDENCE_OBSERVATION)
        facet->observed_at = max_i64(facet->observed_at, piece.t);

    if (candidate > 0 &&
        (at_once || facet->candidates[candidate].strength > facet->candidates[0].strength)) {
        promote(facet, candidate);
        facet->predecessor = before;
        facet->flags &= ~(unsigned)FACET_SLIPPED;
    }
    if (at_once)
        cut_rivals(facet, strength * rules->beliefs.rival_share);
    if (facet_value(facet) == value && piece.type != EVIDENCE_RETELLING)
        facet->flags &= ~(unsigned)FACET_MISTAKEN;
    return facet_value(facet) != before;
}

bool facet_weigh(struct facet *facet, term_id value, struct evidence piece,
                 const struct rules *rules)
{
    return revise(facet, value, piece, takes_over_at_once(facet, &piece, rules), rules);
}

bool facet_yield(struct facet *facet, term_id value, struct evidence piece,
                 const struct rules *rules)
{
    return revise(facet, value, piece, true, rules);
}

void facet_lapse(struct facet *facet, enum evidence_type type, term_id value,
                 const struct rules *rules)
{
    struct evidence piece = *facet_first_piece(facet, 0);
    piece.type = (uint8_t)type;
    piece.hops = 0;
    evidence_set_aged(&piece, value ? (float)rules->evidence.error : 0);
    piece.origin =
        (struct origin){calendar_days_to_ticks(&rules->calendar, facet->day), 0, (uint8_t)type};
    if (facet_value(facet))
        facet->predecessor = facet_value(facet);
    facet->observed_at = FACET_NEVER_OBSERVED;
    facet->flags |= FACET_MISTAKEN | FACET_SLIPPED;

    facet_remove_candidate(facet, 0);
    if (!value)
        facet->candidate_count = facet->piece_count = 0;
    else if (facet_find_candidate(facet, value) < facet->candidate_count)
        facet_remove_candidate(facet, facet_find_candidate(facet, value));
    piece.candidate = (uint8_t)open_candidate(facet, value);
    add_piece(facet, &piece, rules);
    promote(facet, piece.candidate);
    cut_rivals(facet, piece.strength); // or one would be stronger than what is believed
}

void facet_trim(struct facet *facet, const struct rules *rules)
{
    struct evidence_filter filter = {0};
    for (unsigned i = 0; i < facet->piece_count; i++)
        filter.left[facet->pieces[i].candidate]++;
    unsigned kept = 0;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (evidence_filter_keeps(&filter, facet->pieces[i].candidate, rules))
            facet->pieces[kept++] = facet->pieces[i];
    }
    facet->piece_count = kept;
}
