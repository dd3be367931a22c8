// Where a shaman lives: the paper's 3 by 3 rooms, and 50 things in 18 classes that others move.
#pragma once

#include "client/sim/dice.h"

#define STEPS_A_MINUTE 5
#define STEP_SECONDS (60 / STEPS_A_MINUTE)
#define STEPS_AN_HOUR (60 * STEPS_A_MINUTE)
#define STEPS_A_DAY (24 * STEPS_AN_HOUR)

#define ROOMS_A_SIDE 3
#define ROOM_COUNT (ROOMS_A_SIDE * ROOMS_A_SIDE)
#define THING_COUNT 50
#define NONE (-1) // for a room or a thing

// Bits, so that a task can accept several.
enum thing_class {
    MAT = 1 << 0,
    HIDE = 1 << 1,
    MEAT = 1 << 2,
    FRUIT = 1 << 3,
    HERB = 1 << 4,
    PIPE = 1 << 5,
    WOOD = 1 << 6,
    FLINT = 1 << 7,
    POT = 1 << 8,
    JUG = 1 << 9,
    KNIFE = 1 << 10,
    SPEAR = 1 << 11,
    BROOM = 1 << 12,
    DRUM = 1 << 13,
    BONE = 1 << 14,
    DOLL = 1 << 15,
    TONGS = 1 << 16,
    TOOTH = 1 << 17,
};

struct thing {
    const char *id;
    unsigned class;
};

extern const struct thing things[THING_COUNT];
extern const char *const rooms[ROOM_COUNT]; // row by row

// These give NONE for an unknown id.
int thing_named(const char *id);
int room_named(const char *id);

// Every two rooms that share a wall have a door, so this is the steps from one to the other.
int room_distance(int from, int to);

struct land {
    int room_of[THING_COUNT]; // NONE while the shaman carries it
    int crowding[ROOM_COUNT]; // how many things each holds
    double dynamic;           // moves a day, over THING_COUNT
    int moves;                // so far, by anybody
    int moves_ahead;          // by the shaman, which the others have yet to make up for
    struct dice dice;
};

void land_scatter(struct land *land, double dynamic, struct dice dice);

// One step, in which somebody may move a thing, unless its bit is in `in_use`.
void land_drift(struct land *land, uint64_t in_use);

void land_take(struct land *land, int thing);

// To leave a thing elsewhere than at its `origin` is one of the moves that the dynamic counts.
void land_leave(struct land *land, int thing, int room, int origin);
