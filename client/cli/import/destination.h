// What an import knows of a world that it writes to: its limits, its calendar and its clock.
#pragma once

#include "client/cli/import/spool.h"
#include "proto/types.h"

struct destination {
    json_t *name; // NULL for the connection's own world
    int64_t limits[LIMIT_COUNT];
    int64_t day_length, max_jump_days;
    int64_t epoch_day;
    int64_t clock;
    size_t clock_line; // of the row that will have set it, or 0
    int first_weekday; // of t = 0, from 0 for Monday
    bool has_rules;    // reading them can take the admin token
    bool has_epoch, is_epoch_new, has_clock;
};

// False, with the reason in hearsay_last_error. `name` may be NULL.
bool destination_open(struct destination *world, struct hearsay *connection, json_t *name);

// Takes in rules that the world has, or that a row of the file will give it.
void destination_learn(struct destination *world, const json_t *rules);

// Calls a method in that world, and uses up `args`.
json_t *destination_call(const struct destination *world, struct hearsay *connection,
                         const char *method, json_t *args);

// A time that is left out becomes -1.
bool destination_ticks(const struct destination *world, const struct row *row,
                       enum date_order order, int64_t ticks[ROW_TIMES], struct rpc_error *error);

// How many days `t` is past the clock, if that is more than the world allows. Otherwise 0.
double destination_jump(const struct destination *world, int64_t t);

// Whether the daemon would refuse these times, unless the clock were advanced first.
bool destination_is_gap(const struct destination *world, const struct row *row,
                        const int64_t ticks[ROW_TIMES]);

void destination_pass(struct destination *world, int64_t t, size_t line);
