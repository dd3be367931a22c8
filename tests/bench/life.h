// A seeded stream of a town's daily life, in order of time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LIFE_NAME_SIZE 32
#define LIFE_MAX_WITNESSES 3

struct event {
    bool begins; // a `begin`; otherwise a `do` inside the current task
    int64_t t;
    char actor[LIFE_NAME_SIZE], place[LIFE_NAME_SIZE];
    const char *task[3];
    char objects[2][LIFE_NAME_SIZE];
    size_t object_count;
    char target[LIFE_NAME_SIZE]; // or empty
    char witnesses[LIFE_MAX_WITNESSES][LIFE_NAME_SIZE];
    size_t witness_count;
    double importance; // or 0 for the default
};

struct life {
    int npcs, days;
    uint64_t seed;
    bool own_objects; // each NPC has its own knife, bed and so on
};

void life_play(const struct life *life, void (*take)(const struct event *event, void *context),
               void *context);
