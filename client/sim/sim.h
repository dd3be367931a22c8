// A simulation's line to the daemon. The first failure sticks: every later function does nothing
// and gives NULL, which jansson's getters accept. So only long loops need to look at `failed`.
#pragma once

#include "client/lib/hearsay.h"

#include <jansson.h>

#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#define SIM_HOUR INT64_C(3600)
#define SIM_DAY (24 * SIM_HOUR)

struct sim {
    int64_t seed;
    char *world; // the run's main world
    bool failed;
    struct hearsay_error error;

    struct hearsay_options options;
    struct hearsay *connection;
};

// Enters a new world, seeded and with a day of SIM_DAY ticks. Its name is `options->world`, which
// must be unused, or else the first unused one of NAME, NAME-2 and so on. Close `sim` either way.
void sim_open(struct sim *sim, const struct hearsay_options *options, const char *name,
              int64_t seed);
void sim_close(struct sim *sim);

// Moves on to another new world, WORLD.SUFFIX, with the same seed.
void sim_enter(struct sim *sim, const char *suffix);

// These take the arguments as json_pack() does. The first streams a write; the second waits for a
// result, which the caller owns.
void sim_send(struct sim *sim, const char *method, const char *format, ...);
json_t *sim_call(struct sim *sim, const char *method, const char *format, ...);

// Waits until every write has been refused or is on disk.
void sim_sync(struct sim *sim);

void sim_fail(struct sim *sim, const struct hearsay_error *error);

// Zeroed memory, or NULL and a failure.
void *sim_allocate(struct sim *sim, size_t size);

// A report's first line, and a line that suggests a command for its world.
void sim_print_heading(const json_t *figures);
__attribute__((format(printf, 2, 3))) void sim_print_command(const json_t *figures,
                                                             const char *format, ...);

// An object's members, or "" and 0 where they are missing.
static inline const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline void count_at(json_t *object, const char *key, int more)
{
    json_object_set_new(object, key, json_integer((json_int_t)number_at(object, key) + more));
}
