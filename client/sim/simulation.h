// What a simulation gives to `hearsay sim`.
#pragma once

#include "client/sim/sim.h"

#define SIMULATION_MAX_OPTIONS 8

// A whole number, given as `--NAME N`.
struct sim_option {
    const char *name, *meaning;
    int64_t least, most, usual;
};

struct simulation {
    const char *name, *summary;
    struct sim_option options[SIMULATION_MAX_OPTIONS]; // besides --seed; the rest are zero

    // Gets the options' values in their order, and `sim` already in an empty world. Returns every
    // figure, in an object that the caller owns, and that is dropped if `sim` has failed.
    json_t *(*run)(struct sim *sim, const int64_t *values);

    // Puts those figures, with `world` and `seed` added, into words.
    void (*print)(const json_t *figures);
};

extern const struct simulation play_simulation;
extern const struct simulation shaman_simulation;
extern const struct simulation student_simulation;
extern const struct simulation town_simulation;
