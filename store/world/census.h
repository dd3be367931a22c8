// How often each true value of each attribute occurs in a world, for lies and memory errors to be
// drawn from. A change or a draw takes time in the logarithm of the number of values.
#pragma once

#include "store/names/sorted_map.h"
#include "store/world/profile.h"

// A night may reach a mind long after it fell, and must still see the world as it was then.
enum census_view {
    CENSUS_NOW,
    CENSUS_AT_MIDNIGHT,
    CENSUS_VIEW_COUNT,
};

// With more than this held back from the midnight view, changes wait for the sweep.
#define CENSUS_MAX_DEFERRED 65536

struct census_node;
struct census_deferral;

// Zero it to start.
struct census {
    struct census_node *root;
    struct census_deferral *deferred;
    uint32_t deferred_count, deferred_capacity;
};

// For when the whole world goes: frees a little, and releases no terms. True once it is empty.
bool census_dismantle(struct census *census, struct heap *heap);

// Counts those of the profile's values that `change` touches, `step` times: -1 before the change
// and 1 after it. While `sweeping`, the midnight view stays as it is.
void census_count(struct census *census, struct terms *terms, const struct profile *profile,
                  const struct profile_change *change, int step, bool sweeping);

// The sweep is through, so the midnight view catches up.
void census_catch_up(struct census *census, struct terms *terms);

struct census_draw {
    enum census_view view;
    term_id attr;
    term_id kind;   // only among entities of this kind; 0 for all
    term_id except; // any value but this one
};

// `roll` is from 0 up to 1. Gives 0 if there is nothing to draw.
term_id census_draw(const struct census *census, const struct terms *terms,
                    const struct census_draw *draw, double roll);

// Adds, at each term's id, how often the census holds it.
void census_count_mentions(const struct census *census, uint32_t *mentions);
