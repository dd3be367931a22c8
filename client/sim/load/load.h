// Sends a life to a daemon, and times its answers meanwhile.
#pragma once

#include "client/sim/load/life.h"

#include <signal.h>

struct load_plan {
    struct life_plan life;
    int days;
    int rate;                               // events a second, or 0 for as many as it takes
    const volatile sig_atomic_t *interrupt; // once set, the run fails
};

// `sim` is in an empty world. The caller owns the figures, which are dropped if `sim` has failed.
json_t *load_run(struct sim *sim, const struct load_plan *plan);
void load_print(const json_t *figures);
