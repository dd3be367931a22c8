// An NPC's sense of when it does things, and how its deeds and nights get into it.
#pragma once

#include "store/mind/mind.h"
#include "store/mind/timing/course.h"
#include "store/mind/timing/habits.h"

struct timing {
    struct diary diary;

    // What the task stack is at. Its storings are added as writes and nights come, so a query adds
    // the rest for itself. It holds its terms, and has no task if the stack is closed.
    struct activity open;
    struct course open_course;
    int64_t open_deadline;
    uint8_t open_discretion;

    uint64_t last_done; // the episode of the latest `do`, which a repeat continues
    struct course last_course;

    struct network *network; // NULL unless it has learnt
    int64_t busy_until;      // its learning stops a day after this
    struct habits habits;
};

// For queries, and for what lies ahead.
struct timekeeper timing_keeper(const struct timing *timing, const struct rules *rules);

// The NPC must have been edited. `leaf` is the deed as given, with the id that it went into.
void timing_do(struct world *world, struct entity *npc, const struct episode *leaf,
               enum discretion discretion);
void timing_begin(struct world *world, struct entity *npc, const struct episode *leaf,
                  enum discretion discretion);
void timing_stop(struct world *world, struct entity *npc, int64_t t);

// Must follow a change to the NPC's states.
void timing_note_states(struct world *world, struct entity *npc, int64_t t);

// Takes out what was stored of an episode's task, and of those below it, on the episode's days.
void timing_cut(struct world *world, struct entity *npc, const struct episode *episode);

// An episode has turned out to need discretion, and so does all that was stored of it.
void timing_guard(struct world *world, struct entity *npc, const struct episode *episode,
                  enum discretion discretion);

// The nights that end on `morning`. Returns whether the next has storings to add.
bool timing_pass_nights(struct world *world, struct entity *npc, const struct rules *rules,
                        int64_t morning, int64_t nights);
