// What repeated deeds leave when they fade: that they went on, for how long and how often.
#pragma once

#include "store/mind/mind.h"

// On fewer days than this, a routine is only on trial, and is never told.
#define ROUTINE_LEAST_DAYS 3
#define ROUTINE_MAX_COMPANIONS 3 // more are a crowd
#define ROUTINE_MAX_OF_A_DEED (2 + ROUTINE_MAX_COMPANIONS)

// Saved in checkpoints.
enum routine_role {
    ROUTINE_OWN,       // a top-level task of the NPC's, whoever else was in it
    ROUTINE_TO,        // the NPC did it to `other`
    ROUTINE_WITH,      // or with them
    ROUTINE_UNDERGONE, // `other` did it to the NPC
    ROUTINE_SEEN,      // or just in its sight
    ROUTINE_ROLE_COUNT,
};

struct routine {
    union {
        struct {
            term_id task; // its name
            term_id other;
            term_id target, place, object; // each while it has always been the same
        };
        term_id terms[5]; // held
    };
    uint32_t span; // from the first day to the last
    int64_t first_day;
    uint16_t days; // on which it was done
    uint16_t lead; // how many more of those were in `part` than not
    uint16_t lag;  // from the last day until the last such deed fades
    uint8_t part, role;
};

struct routines {
    uint32_t count;
    struct routine items[];
};

static inline int64_t routine_last_day(const struct routine *routine)
{
    return routine->first_day + routine->span;
}

static inline bool routine_is_same_deed(const struct routine *a, const struct routine *b)
{
    return a->task == b->task && a->other == b->other && a->role == b->role;
}

static inline bool routine_is_own(const struct routine *routine)
{
    return routine->role <= ROUTINE_WITH;
}

// The routines of one day that the episode would begin, which borrow its terms. What the NPC
// would guard, or thought badly of, begins none: a routine is told to anybody.
size_t routines_of_deed(const struct world *world, const struct entity *npc,
                        const struct rules *rules, const struct episode *episode,
                        struct routine out[ROUTINE_MAX_OF_A_DEED]);

// Whether it is the same deed, and near enough in time to be one routine with it.
bool routine_goes_on_in(const struct routine *routine, const struct routine *more);

// With no `terms`, it releases none of the details that it drops.
void routine_add(struct routine *routine, const struct routine *more, struct terms *terms);

// Notes the episodes that are about to fade in those nights.
void routines_keep(const struct night_pass *night);

// For the part's own steps.
void routines_append(struct world *world, struct entity *npc, const struct routine *routine);
void routines_remove(struct world *world, struct entity *npc, uint32_t place);

// Drops those whose trial has run out by that morning, and the weakest beyond the cap.
void routines_tidy(struct world *world, struct entity *npc, const struct rules *rules, int64_t day);

static inline uint32_t routines_count(const struct entity *npc)
{
    return npc->mind->routines ? npc->mind->routines->count : 0;
}
