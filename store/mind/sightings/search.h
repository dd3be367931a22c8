// Finding things from memory. It reads the NPC's sightings, and none of its episodes.
#pragma once

#include "store/base/keymap.h"
#include "store/base/shortlist.h"
#include "store/mind/sightings/sightings.h"

// One object, or whatever serves a task, or either.
struct quarry {
    const struct world *world;
    term_id object, task;
    struct keymap used; // the objects that the NPC has used for the task
};

// `task` is a label. Either may be 0.
struct quarry quarry_of(const struct world *world, const struct entity *npc, term_id object,
                        term_id task);
void quarry_close(struct quarry *quarry);

bool quarry_fits(const struct quarry *quarry, term_id object);

// A sighting, or somebody's whereabouts, as an answer gives it.
struct lead {
    term_id subject, place, state;
    int64_t t;
    uint32_t order; // the greater is the newer, at one time
    enum via via;
};

struct lead search_lead(const struct sightings *sightings, uint32_t index);

// Leads go into one of these, which puts the most trusted first.
struct shortlist search_shortlist(size_t limit);

void search_sightings(const struct entity *npc, const struct quarry *quarry,
                      const struct period *period, struct shortlist *leads);

// What is in the perception field, or the memory field: each object once.
void search_field(const struct world *world, const struct entity *npc, bool memory,
                  struct shortlist *leads);

// From 1 down towards 0. The newer of two is trusted more.
double search_trust(const struct world *world, const struct lead *lead);
