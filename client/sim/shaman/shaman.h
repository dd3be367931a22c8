// The paper's actor. She has no memory of her own: where a thing is, she asks the daemon.
#pragma once

#include "client/sim/shaman/agenda.h"
#include "client/sim/shaman/land.h"
#include "client/sim/sim.h"

// How far she has come with the present chore. An interruption loses it.
struct attempt {
    bool begun;
    int found[MAX_NEEDS], found_count;
    bool carrying; // the first of those
    int origin;    // the room that it came from

    bool searching;
    int lead;               // the room in which she remembers what she needs, or NONE
    int visits[ROOM_COUNT]; // in this search
    const char *action;     // that she is in the middle of
};

struct tally {
    int searches, search_steps, false_leads;
    int phantoms; // times that a thing came into her perception field
    int naive;    // things in her room, summed over the steps
    int performed[GOAL_KIND_COUNT], temptations;
};

struct shaman {
    char npc[24];
    bool follows_leads; // or else she searches as if she had no long-term memory
    struct land land;
    struct agenda agenda;
    struct dice planning, wandering;

    int now; // in steps
    int room;
    struct urge *urge;
    struct attempt attempt;
    const struct task *told[MAX_DEPTH]; // the stack that the daemon has open
    int attended_until[THING_COUNT];    // for counting phantoms only
    struct tally tally;
};

static inline json_int_t shaman_tick(const struct shaman *shaman)
{
    return (json_int_t)shaman->now * STEP_SECONDS;
}
