// Seeded dice (SplitMix64). C leaves the order of a call's arguments open, so never roll twice in
// one expression: another compiler would give another story.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state;
};

static inline uint64_t dice_bits(struct dice *dice)
{
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// Each stream of a seed is independent, so more rolls in one do not disturb another.
static inline struct dice dice_seeded(int64_t seed, int stream)
{
    struct dice dice = {(uint64_t)seed};
    dice.state = dice_bits(&dice) + (uint64_t)stream;
    return (struct dice){dice_bits(&dice)};
}

// From `low` up to, but not including, `high`.
static inline double dice_between(struct dice *dice, double low, double high)
{
    return low + (high - low) * (double)(dice_bits(dice) >> 11) * 0x1p-53;
}

static inline bool dice_chance(struct dice *dice, double chance)
{
    return dice_between(dice, 0, 1) < chance;
}

static inline int dice_below(struct dice *dice, int count)
{
    return (int)dice_between(dice, 0, count);
}

static inline void dice_shuffle(struct dice *dice, int *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = dice_below(dice, i + 1);
        int item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}
