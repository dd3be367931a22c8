// One belief: the value that an NPC holds for one attribute, its rivals, and the evidence for each.
// This is the form in which a facet is worked on. It borrows its terms, and minds keep it packed.
#pragma once

#include "store/mind/belief/evidence.h"
#include "store/rules/rules.h"

#define FACET_MAX_CANDIDATES 8
// A day's pieces are all kept until night, so that each source counts once.
#define FACET_MAX_PIECES 255
#define FACET_MAX_STRENGTH 1e12F
#define FACET_NEVER_OBSERVED (-TICKS_FOREVER)

// Saved in checkpoints.
enum facet_flag {
    FACET_PINNED = 1 << 0,
    FACET_MEMBER = 1 << 1, // of a list, so its value is part of what it is about
    FACET_WHEREABOUTS = 1 << 2,
    FACET_MISTAKEN = 1 << 3, // nothing but a lapse supports its value
    FACET_SLIPPED = 1 << 4,  // a lapse took its predecessor, so the NPC does not know of that
    FACET_COMMON_FLAGS = (1 << 5) - 1,
    FACET_SECRET = 1 << 5,
};

struct candidate_value {
    term_id value;
    float strength; // the sum of its pieces, and of those that are no longer listed
    float peak;
};

// A piece adds what it has over the one that it repeats.
static inline void candidate_add(struct candidate_value *candidate, float strength, float repeated)
{
    if (strength > repeated)
        candidate->strength += strength - repeated;
    if (candidate->strength > FACET_MAX_STRENGTH)
        candidate->strength = FACET_MAX_STRENGTH;
    if (candidate->strength > candidate->peak)
        candidate->peak = candidate->strength;
}

// Large, and only filled as far as its counts say: do not copy or zero it.
struct facet {
    term_id attr, predecessor;
    unsigned flags;
    int64_t day; // on which the candidates' strengths are as given
    int64_t observed_at;
    unsigned candidate_count, piece_count;
    struct candidate_value
        candidates[FACET_MAX_CANDIDATES];     // the first is believed; value 0 if forgotten
    struct evidence pieces[FACET_MAX_PIECES]; // as they arrived; each candidate has at least one
};

// It holds nothing until it has weighed some evidence.
void facet_init(struct facet *facet, term_id attr, unsigned flags, int64_t day);

static inline term_id facet_value(const struct facet *facet)
{
    return facet->candidates[0].value;
}

// How that candidate first reached the NPC.
const struct evidence *facet_first_piece(const struct facet *facet, unsigned candidate);

// Whether a listed piece for that candidate is of that type, as far as the NPC recalls.
bool facet_has_evidence(const struct facet *facet, unsigned candidate, enum evidence_type type);

// The value's candidate, or `candidate_count`.
unsigned facet_find_candidate(const struct facet *facet, term_id value);

// Lets the nights up to `today` weaken its candidates.
void facet_age(struct facet *facet, const struct rules *rules, int64_t today);

// What is left of one of its pieces on the facet's day.
float facet_piece_strength(const struct facet *facet, const struct evidence *piece,
                           const struct rules *rules);

// Gives every piece that strength.
void facet_age_pieces(struct facet *facet, const struct rules *rules);

// The facet must be aged.
void facet_set_pinned(struct facet *facet, bool pinned, const struct rules *rules);

// Revision. The facet must be aged, and the piece's strength is that at its own time. True if the
// believed value changed.
bool facet_weigh(struct facet *facet, term_id value, struct evidence piece,
                 const struct rules *rules);

// The same, but the value takes over as it would from an observation.
bool facet_yield(struct facet *facet, term_id value, struct evidence piece,
                 const struct rules *rules);

// A lapse on the morning of `facet->day`. `value` is 0 for a forgetting.
void facet_lapse(struct facet *facet, enum evidence_type type, term_id value,
                 const struct rules *rules);

// With all of its evidence. Later candidates move up.
void facet_remove_candidate(struct facet *facet, unsigned candidate);

// Picks the pieces that stay listed: each candidate's first, and its latest few. Count them all
// into `left`, and then ask about each in order.
struct evidence_filter {
    uint8_t left[FACET_MAX_CANDIDATES];
    bool begun[FACET_MAX_CANDIDATES];
};

static inline bool evidence_filter_keeps(struct evidence_filter *filter, unsigned candidate,
                                         const struct rules *rules)
{
    bool keeps = filter->left[candidate]-- < rules->limits.evidence || !filter->begun[candidate];
    filter->begun[candidate] = true;
    return keeps;
}

void facet_trim(struct facet *facet, const struct rules *rules);
