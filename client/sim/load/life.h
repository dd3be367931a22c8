// A seeded stream of a shard's daily life, in order of time.
#pragma once

#include "client/sim/dice.h"
#include "client/sim/load/event.h"
#include "client/sim/sim.h"

#define LIFE_HOUSEHOLD 4
#define LIFE_NEIGHBOURHOOD 50
#define LIFE_ALL_AWAKE (9 * SIM_HOUR)

struct life_plan {
    int npcs; // two or more
    int seed;
    bool own_objects; // each NPC has its own knife, bed and so on
    bool social;      // adds looks, relations, observations and conversations to the same episodes
    bool leisurely;   // 25 activities a day, in place of 34
};

// The streams that a user can name, as sums of these.
enum {
    LIFE_OWN_OBJECTS = 1,
    LIFE_SOCIAL = 2,
    LIFE_STREAM_COUNT = 4
};
extern const char *const life_stream_names[LIFE_STREAM_COUNT];

int life_find_stream(const char *name); // or -1
void life_choose_stream(struct life_plan *plan, int stream);

struct life {
    struct life_plan plan;
    void (*take)(const struct event *event, void *context);
    void *context;

    int64_t t; // of the next tick
    struct dice dice, social_dice;
    struct villager *villagers;
};

// False if there is no memory for it.
bool life_open(struct life *life, const struct life_plan *plan,
               void (*take)(const struct event *event, void *context), void *context);
void life_close(struct life *life);

// Hands over all that happens before `t` and has not been handed over.
void life_play_until(struct life *life, int64_t t);
