// What forgotten deeds leave of an NPC's opinions.
#pragma once

#include "store/base/keymap.h"
#include "store/mind/belief/beliefs.h"

// As it is on that day. Zero for somebody who has none.
struct residue residues_find(const struct world *world, const struct entity *npc,
                             const struct rules *rules, term_id subject, int64_t day);

// The subjects who get their first residue in one bout of forgetting. Zero it to start.
struct new_residues {
    struct keymap places;
    struct buffer items; // of struct residue
};

// The NPC is forgetting this episode, on that morning. The second ends the bout, and meets the cap.
void residues_keep(struct new_residues *fresh, struct world *world, struct entity *npc,
                   const struct episode *episode, const struct rules *rules, int64_t day);
void residues_settle(struct new_residues *fresh, struct world *world, struct entity *npc,
                     const struct rules *rules, int64_t day);

// Adds one that another mind held, or that this one held under another id.
void residues_add(struct world *world, struct entity *npc, term_id subject, struct residue added);

void residues_clear(struct world *world, struct entity *npc, term_id subject);

// Drops those that have faded to nothing.
void residues_tidy(const struct night_pass *night);

// The first morning on which a deed will leave a residue. That day decides how far it has shrunk.
int64_t residues_next_day(const struct entity *npc, const struct rules *rules);
