// Seeded random numbers (SplitMix64), the same on every machine.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state;
};

// From 0 to `sides` - 1.
static inline int roll(struct dice *dice, int sides)
{
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (int)((bits ^ bits >> 31) % (uint64_t)sides);
}

static inline bool one_in(struct dice *dice, int sides)
{
    return roll(dice, sides) == 0;
}
