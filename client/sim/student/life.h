// One character's three weeks, in slots of five minutes: the truth that answers are checked
// against.
#pragma once

#include "client/sim/dice.h"
#include "client/sim/sim.h"
#include "client/sim/student/lifestyle.h"

enum {
    LIFE_DAYS = 21,
    SLOT_MINUTES = 5,
    SLOTS_AN_HOUR = 60 / SLOT_MINUTES,
    SLOTS_A_DAY = 24 * SLOTS_AN_HOUR,
    LIFE_SLOTS = LIFE_DAYS * SLOTS_A_DAY,
};

struct slot {
    const char *goal;
    const struct step *step;
};

struct life {
    char npc[32];
    int special_day; // of the third week's one special dinner
    struct slot slots[LIFE_SLOTS];
};

// Fills every slot of a zeroed life, in the paper's order: needs, the week's plans, then leisure.
void life_plan(struct life *life, const struct lifestyle *lifestyle, struct dice dice);

// Streams the lives side by side into the current world, up to the end of their last day.
void lives_stream(struct sim *sim, const struct life *lives, int count);
