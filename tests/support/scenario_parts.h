// What the makers of a scenario's steps share. Each `make_` fills in the arguments, and returns
// the method.
#pragma once

#include "tests/support/scenario.h"

#define PICK(dice, ...)                                                                            \
    ((const char *[]){                                                                             \
        __VA_ARGS__})[roll(dice, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static inline void put(json_t *args, const char *key, json_t *value)
{
    json_object_set_new(args, key, value);
}

static inline json_t *numbered(struct dice *dice, const char *stem, int count)
{
    return json_sprintf("%s%d", stem, roll(dice, count));
}

static inline json_t *several(struct dice *dice, const char *stem, int count, int most)
{
    json_t *list = json_array();
    for (int left = 1 + roll(dice, most); left > 0; left--)
        json_array_append_new(list, numbered(dice, stem, count));
    return list;
}

static inline json_t *somebody(struct dice *dice)
{
    return numbered(dice, "npc", SCENARIO_GOSSIPS);
}

void scenario_add_topic(struct dice *dice, json_t *args, bool needs_attr);
void scenario_add_consequences(struct dice *dice, json_t *args);
json_t *scenario_attributes(struct dice *dice);
const char *make_belief_write(struct scenario *scenario, json_t *args);
const char *make_belief_query(struct dice *dice, json_t *args);
const char *make_lifecycle_write(struct scenario *scenario, json_t *args);
const char *make_society_write(struct scenario *scenario, json_t *args);
const char *make_society_query(struct dice *dice, json_t *args);
const char *make_speech_write(struct scenario *scenario, json_t *args);
const char *make_speech_query(struct dice *dice, json_t *args);
