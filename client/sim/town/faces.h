// The 24 facial attributes: how they are inherited, noticed, misremembered and disguised.
#pragma once

#include "client/sim/dice.h"

#include <jansson.h>

#define FEATURE_COUNT 24
#define FEATURE_MAX_VALUES 6

struct feature {
    const char *name;
    double salience;
    const char *values[FEATURE_MAX_VALUES]; // neighbours look alike
    bool changeable;                        // by dye, scissors or an optician
};

extern const struct feature features[FEATURE_COUNT];

struct face {
    int values[FEATURE_COUNT]; // -1 for what a part of a face leaves out
};

struct face face_random(struct dice *dice);
struct face face_inherited(const struct face *mother, const struct face *father, struct dice *dice);

// Differs in every feature, or only in every changeable one.
struct face face_unlike(const struct face *face, bool only_changeable, struct dice *dice);

const char *face_value(const struct face *face, int feature);

// The caller owns these: a face as `attrs`, and the features' part of the rule `attributes`.
json_t *face_attrs(const struct face *face);
json_t *face_rules(void);

int feature_count_values(int feature);

// A place in `features`, or in the feature's `values`, or else -1.
int feature_find(const char *name);
int feature_find_value(int feature, const char *value);
