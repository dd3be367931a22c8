// A world's dice. A roll is a pure function of its key, and a key is made only of the seed, a
// purpose, names' fingerprints, and a day or a count of rolls. So it never matters when it is made.
#pragma once

#include <stdint.h>

enum dice_purpose {
    DICE_NOTICING,
    DICE_CONVERSATION,
    DICE_LAPSE,
    DICE_CULPRIT,
    DICE_NETWORK,
    DICE_SCAPEGOAT,
    DICE_MINGLING,
    DICE_ANSWER,
    DICE_DATING,
};

typedef uint64_t dice_key;

// SplitMix64's finaliser.
static inline dice_key dice_with(dice_key key, uint64_t part)
{
    key += (part + 1) * 0x9e3779b97f4a7c15;
    key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9;
    key = (key ^ key >> 27) * 0x94d049bb133111eb;
    return key ^ key >> 31;
}

static inline dice_key dice_for(int64_t seed, enum dice_purpose purpose, uint32_t npc_fingerprint)
{
    return dice_with(dice_with(dice_with(0, (uint64_t)seed), purpose), npc_fingerprint);
}

// From 0 up to 1, which is excluded.
static inline double dice_roll(dice_key key)
{
    return (double)(key >> 11) * 0x1p-53;
}

// Moves the key on, for a run of rolls.
static inline double dice_next(dice_key *key)
{
    return dice_roll(*key = dice_with(*key, 0));
}
