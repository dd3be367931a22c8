// Why an NPC holds a belief: the typology of Ryan, Summerville, Mateas and Wardrip-Fruin, "Toward
// Characters Who Observe, Tell, Misremember, and Lie", with retelling and implant added.
#pragma once

#include "store/names/terms.h"

// Saved in checkpoints: append only, up to 16.
enum evidence_type {
    EVIDENCE_REFLECTION,
    EVIDENCE_OBSERVATION,
    EVIDENCE_TRANSFERENCE,
    EVIDENCE_CONFABULATION,
    EVIDENCE_LIE,
    EVIDENCE_STATEMENT,
    EVIDENCE_EAVESDROPPING,
    EVIDENCE_MUTATION,
    EVIDENCE_FORGETTING,
    EVIDENCE_RETELLING,
    EVIDENCE_IMPLANT,
    EVIDENCE_TYPE_COUNT,
};

extern const char *const evidence_names[EVIDENCE_TYPE_COUNT];

// Where a value came into being. Every piece carries it, so a trace needs no chain of minds.
struct origin {
    int64_t t;
    term_id npc; // 0 for the mind that holds the piece
    uint8_t type;
};

struct evidence {
    // As the NPC recalls them. A lapse keeps those of the evidence that it replaced.
    int64_t t;
    term_id source, place;
    uint8_t recalled_type; // the type that the NPC takes it for

    uint8_t type;
    uint8_t candidate; // which of its facet's values it supports
    uint16_t hops;
    // Its strength is as given on the day of `t`, which keeps it a short, round number. Once it is
    // `aged`, it is as given on its facet's day instead.
    bool aged;
    float strength;
    struct origin origin;
};

static inline void evidence_set_aged(struct evidence *piece, float strength)
{
    piece->strength = strength;
    piece->aged = true;
}

static inline bool evidence_is_hearsay(unsigned type)
{
    return type == EVIDENCE_STATEMENT || type == EVIDENCE_LIE || type == EVIDENCE_EAVESDROPPING;
}

// What a night does to a belief, unknown to its holder.
static inline bool evidence_is_lapse(unsigned type)
{
    return type == EVIDENCE_MUTATION || type == EVIDENCE_TRANSFERENCE ||
           type == EVIDENCE_CONFABULATION || type == EVIDENCE_FORGETTING;
}

static inline bool evidence_is_first_hand(unsigned type)
{
    return !evidence_is_hearsay(type) && !evidence_is_lapse(type);
}

// What a piece that is no lapse seems to be.
static inline unsigned evidence_recalled_type(unsigned type)
{
    return type == EVIDENCE_LIE ? EVIDENCE_STATEMENT : type;
}

static inline uint16_t hops_after(uint16_t hops)
{
    return (uint16_t)(hops + (hops < UINT16_MAX));
}

// A piece that owes nothing to another mind or an earlier belief.
static inline struct evidence evidence_first_hand(enum evidence_type type, int64_t t, term_id place,
                                                  double strength)
{
    return (struct evidence){.t = t,
                             .place = place,
                             .recalled_type = (uint8_t)type,
                             .type = (uint8_t)type,
                             .strength = (float)strength,
                             .origin = {t, 0, (uint8_t)type}};
}

// The piece as it really came about, where a lapse is the NPC's own work on the night it happened.
struct evidence evidence_in_truth(struct evidence piece);

// The piece as its holder would give it.
struct evidence evidence_as_recalled(struct evidence piece);
