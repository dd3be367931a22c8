// Takes every mind, cold or not, through the nights and broadcasts that it has missed, and through
// any renewal.
#pragma once

#include "store/engine/scan.h"

struct full_pass {
    struct scan scan;
    int64_t day;         // on which it began
    uint64_t broadcasts; // that there had been by then
    bool holds_clock;    // somebody needs the world to be current once it ends
};

// Unless one is under way.
void full_pass_begin(struct world *world);

// The world must be settled. Its rows from the generation `base` on will be all that it needs.
void full_pass_renew(struct world *world, int64_t base);

// False if there is nothing to do, or nothing until the disk has moved on.
bool full_pass_work(struct world *world);

// For when the whole world goes.
void full_pass_abandon(struct world *world);
