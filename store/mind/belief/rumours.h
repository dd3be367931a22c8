// What an NPC knows of a deed besides its episode: who did it, who said so, and whom it has told.
#pragma once

#include "store/mind/belief/model.h"

// NULL if the deed has been neither told nor heard.
struct rumour *rumour_find(const struct entity *npc, uint64_t episode);

// Finds it or adds it. That may move the others.
struct rumour *rumour_open(struct world *world, struct entity *npc, uint64_t episode);

// With its notes of shared deeds.
void rumour_drop(struct world *world, struct entity *npc, uint64_t episode);

// Who did it is a belief, whose values are ids. Gives it as of `today`.
void rumour_read_culprit(const struct entity *npc, const struct episode *episode,
                         const struct rules *rules, int64_t today, struct facet *culprit);
void rumour_store_culprit(struct world *world, struct rumour *rumour, const struct facet *culprit);

// Takes each stored culprit through an editor, as models_rewrite does, but keeps them all.
void rumours_rewrite_culprits(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                              void *context);

// Makes the episode name somebody else, and keeps the truth beside that.
void rumour_blame(struct episode *episode, term_id actor);

// `rumour` may be NULL.
bool rumour_was_told(const struct rumour *rumour, term_id hearer);
void rumour_note_told(struct world *world, struct rumour *rumour, term_id hearer, int64_t most);

// Takes somebody who is erased out of it. Returns whether the news had passed through them.
struct scrub;
bool rumour_scrub(const struct scrub *scrub, struct rumour *rumour);
