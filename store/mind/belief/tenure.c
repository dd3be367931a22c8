#include "store/mind/belief/tenure.h"

// Strengths are floats, so a whole list of evidence adds up only nearly.
#define ROUNDING 1e-3F

static float unlisted_strength(const struct facet *facet, unsigned candidate,
                               const struct rules *rules)
{
    float whole = facet->candidates[candidate].strength;
    float rest = whole;
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (facet->pieces[i].candidate == candidate)
            rest -= facet_piece_strength(facet, &facet->pieces[i], rules);
    }
    return rest > whole * ROUNDING ? rest : 0;
}

static bool took_over(const struct evidence *piece, const struct rules *rules)
{
    return piece->type == EVIDENCE_IMPLANT || evidence_is_lapse(piece->type) ||
           (piece->type == EVIDENCE_OBSERVATION && rules->beliefs.eyes_win);
}

// All evidence fades at one rate, so today's strengths compare as they did on any earlier day.
static struct tenure replay(const struct facet *facet, unsigned candidate,
                            const struct rules *rules)
{
    float sums[FACET_MAX_CANDIDATES] = {0};
    unsigned counts[FACET_MAX_CANDIDATES] = {0};
    unsigned leader = facet->pieces[0].candidate;
    struct tenure tenure = {0};
    for (unsigned i = 0; i < facet->piece_count; i++) {
        const struct evidence *piece = &facet->pieces[i];
        unsigned own = piece->candidate;
        sums[own] += facet_piece_strength(facet, piece, rules);
        // What is unlisted came between a value's first piece and its second.
        if (++counts[own] == (own == candidate ? 2 : 1))
            sums[own] += unlisted_strength(facet, own, rules);
        if (evidence_is_lapse(piece->type)) // it took away the evidence of what was believed
            tenure = (struct tenure){0};
        if (took_over(piece, rules) || sums[own] > sums[leader])
            leader = own;
        int64_t t = evidence_in_truth(*piece).t;
        bool is_held = tenure.until == TICKS_FOREVER;
        if (leader == candidate && !is_held)
            tenure = (struct tenure){t, TICKS_FOREVER};
        else if (leader != candidate && is_held)
            tenure.until = t;
    }
    return tenure;
}

struct tenure tenure_of(const struct facet *facet, unsigned candidate, const struct rules *rules,
                        int64_t now)
{
    struct tenure tenure = replay(facet, candidate, rules);
    bool ends_ahead = tenure.until == TICKS_FOREVER;
    int64_t rivalled = evidence_in_truth(*facet_first_piece(facet, 0)).t;
    if (candidate > 0)
        return ends_ahead ? (struct tenure){tenure.from, rivalled} : tenure;
    if (!facet->predecessor)
        return (struct tenure){rivalled, TICKS_FOREVER};
    return ends_ahead ? tenure : (struct tenure){now, TICKS_FOREVER};
}
