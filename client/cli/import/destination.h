// What an import knows of a world that it writes to: its limits, its calendar and its clock.
#pragma once

#include "client/cli/import/spool.h"
#include "proto/types.h"

struct destination {
    json_t *name; // NULL for the connection's own world
    int64_t limits[LIMIT_COUNT];
    int64_t day_length, max_jump_days, max_skip_days;
    int64_t epoch_day;
    int64_t clock;
    size_t clock_line; // of the row that will have set it, or 0
    int first_weekday; // of t = 0, from 0 for Monday
    bool has_rules;    // reading them can take the admin token
    bool has_epoch, is_epoch_new, has_clock;
    bool has_memories; // which are dated 0 while there is no clock
};

// A time that is further ahead of the clock than a rule allows.
struct gap {
    size_t time; // which of the row's
    double days;
    const char *rule;
    int64_t max_days;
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

// How many days that is, if it is more than `max_days`. Otherwise 0.
double destination_excess(const struct destination *world, int64_t ticks, int64_t max_days);

// Whether the daemon would refuse these times, unless the clock were first advanced by force.
bool destination_find_gap(const struct destination *world, const struct row *row,
                          const int64_t ticks[ROW_TIMES], struct gap *gap);

void destination_pass(struct destination *world, const struct row *row, int64_t t);
