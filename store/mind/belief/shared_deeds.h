// What an NPC knows that others know of its deeds: who was there or was let into a guarded one, and
// whom it has lied to about who did one.
#pragma once

#include "store/mind/belief/beliefs.h"
#include "store/mind/episodic/discretion.h"

// The most that the NPC would let out to that listener unprompted.
enum discretion shared_deeds_trust(const struct world *world, const struct entity *npc,
                                   term_id listener);

// NULL if the NPC knows of no such thing.
const struct shared_deed *shared_deeds_find(const struct entity *npc, uint64_t episode,
                                            term_id other);

// Takes the place of any earlier note of that episode and that other.
void shared_deeds_note(struct world *world, struct entity *npc, struct shared_deed note);

// With `other` 0, everybody's.
void shared_deeds_drop(struct world *world, struct entity *npc, uint64_t episode, term_id other);

// Those in which the id is the other, or is blamed.
void shared_deeds_drop_person(struct world *world, struct entity *npc, term_id id);

// For restoring a checkpoint, in order of episode.
void shared_deeds_append(struct world *world, struct beliefs *beliefs, struct shared_deed note);

// After their episodes have been given new ids.
void shared_deeds_sort(struct beliefs *beliefs);
