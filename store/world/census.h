// How often the true values of each attribute occur in a world, for lies and memory errors to be
// drawn from. It is a sample: once a tally or the census is full, new values are not counted.
#pragma once

#include "store/names/sorted_map.h"
#include "store/world/editions.h"
#include "store/world/profile.h"

#define CENSUS_MAX_TALLIES 4096
#define CENSUS_MAX_VALUES 128 // in one tally

struct census_edition {
    int64_t first_day;
    struct sorted_map values; // of `struct census_value`
};

struct census_value {
    struct map_key value;
    uint32_t count;
};

// One attribute's values among the entities of one kind, or among all.
struct census_tally {
    struct map_key attr; // held
    uint32_t kind;       // see struct standing; 0 for all
    uint32_t edition_count;
    struct census_edition *editions; // the oldest first
};

// Zero it to start.
struct census {
    struct census_tally *tallies; // by attribute, and then by kind
    uint32_t count, capacity;
};

void census_close(struct census *census, struct terms *terms);
struct census census_copy(const struct census *census, struct terms *terms);

// For when the whole world goes: frees a little, and releases no terms. True once it is empty.
bool census_dismantle(struct census *census, struct heap *heap);

// NULL if it is new and the census is full.
struct census_tally *census_open_tally(struct census *census, struct terms *terms, term_id attr,
                                       uint32_t kind);
struct census_edition *census_add_edition(struct census_tally *tally, struct heap *heap,
                                          int64_t first_day);

// An entity has gained that value today, with a `step` of 1, or lost it, with -1.
struct census_change {
    term_id attr, value;
    uint32_t kind;
    int step;
    int64_t today;
};

void census_count(struct census *census, struct terms *terms, struct census_change change);

// Whether a later one is in force on that morning.
static inline bool census_is_superseded(const struct census_tally *tally, uint32_t edition,
                                        int64_t day)
{
    return edition + 1 < tally->edition_count && tally->editions[edition + 1].first_day <= day;
}

// Empties those that are. They stay, as their number decides how long the next lasts.
void census_forget_superseded(struct census *census, struct terms *terms, int64_t day);

// Whether those hold so much that it is worth taking every mind through its nights.
bool census_has_much_superseded(const struct census *census, int64_t day);

// Takes values out of every edition. A tally that is left with none goes too.
typedef bool census_filter(term_id attr, term_id value, void *context);
void census_drop(struct census *census, struct terms *terms, census_filter *drops, void *context);

struct census_draw {
    int64_t day; // the morning that it is for, or EDITION_LATEST
    term_id attr;
    uint32_t kind;
    term_id except; // any value but this one
};

// `roll` is from 0 up to 1. Gives 0 if there is nothing to draw.
term_id census_draw(const struct census *census, const struct terms *terms,
                    const struct census_draw *draw, double roll);
