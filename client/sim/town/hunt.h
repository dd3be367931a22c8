// The week in which the family looks for the founder's lover. Nobody knows who was glimpsed, so
// that figure is a subject of its own, and the family must match it to a resident.
#pragma once

#include "client/sim/town/town.h"

#define HUNT_MAX_WITNESSES 20
#define FIGURE_PRESTIGE 5.0 // enough to make it the talk of the town

struct tactics {
    const char *name;
    bool disguise, lies;
};

struct hunt {
    struct tactics tactics;
    struct dice dice;
    char figure[20];
    int lover;
    int witnesses[HUNT_MAX_WITNESSES], witness_count;
    struct face face;        // the lover's, on the night
    struct face cover_story; // what the lover says that the figure looked like
};

struct verdict {
    int accused;      // by the family together, or NONE
    int rank;         // the lover's among its suspects, from 1
    int heirs_right;  // how many would pick the lover from what they have heard alone
    int described;    // features in the family's description
    int true_of_face; // how many of those the lover had on the night
};

void hunt_bury_founder(struct sim *sim, struct town *town);

// The night of the glimpses. The same `number` has the same lover and witnesses under any tactics.
struct hunt hunt_begin(struct sim *sim, struct town *town, int number, struct tactics tactics,
                       int witness_count);

// What the lover and the heirs add to a timestep's routine.
void hunt_lie(struct sim *sim, const struct town *town, struct hunt *hunt);
void hunt_ask_around(struct sim *sim, struct town *town);

// The heirs watch the town file into the theatre, and then choose.
void hunt_gather(struct sim *sim, const struct town *town, int day);
struct verdict hunt_verdict(struct sim *sim, const struct town *town, const struct hunt *hunt);

// Prepares for another trial: the talk dies down and the disguise comes off.
void hunt_end(struct sim *sim, struct town *town, const struct hunt *hunt);
