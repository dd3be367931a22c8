// A designer's hand in a mind: `implant` and `forget`.
#pragma once

#include "store/mind/belief/learner.h"

struct implant {
    term_id npc, subject;
    struct attribute *attributes;
    uint32_t attribute_count;
    enum flag_change pinning, secrecy;
    bool has_strength;
    double strength;
};

bool implant_check(struct world *world, const struct implant *implant, struct fault *fault);

// It takes out of the implant whatever a later one has stated.
void implant_apply(struct world *world, struct implant *implant, int64_t t);

// An episode, or else the beliefs about a subject: all of them, one attribute's, or one value.
struct wipe {
    term_id npc;
    uint64_t episode;
    term_id subject, attr;
    struct attribute *values;
    uint32_t value_count;
};

// Returns how many episodes, held facets or sightings went.
uint64_t wipe_apply(struct world *world, const struct wipe *wipe, int64_t t);

// With its steps, and with the death that it told of. Returns how many episodes went.
uint64_t wipe_episode(struct world *world, struct entity *npc, uint64_t id);
