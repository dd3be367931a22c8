// What an NPC thinks of somebody: the deeds that it blames on them, and what forgotten ones left.
#pragma once

#include "store/base/keymap.h"
#include "store/base/shortlist.h"
#include "store/mind/belief/fallibility.h"

struct reason {
    struct episode episode;
    double weight;
};

// Its reasons borrow the mind's terms, so use it before the next write.
struct opinion {
    double score, residue;
    const struct reason *reasons; // the weightiest first
    size_t count, total;
    struct shortlist storage;
};

// Lists at most `limit` reasons. The score counts them all.
struct opinion opinion_of(const struct world *world, const struct entity *npc, term_id subject,
                          size_t limit);
void opinion_close(struct opinion *opinion);

// The subjects who get their first residue in one bout of forgetting. Zero it to start.
struct new_residues {
    struct keymap places;
    struct buffer items; // of struct residue
};

// The NPC is forgetting this episode, on that morning. The second ends the bout, and meets the cap.
void opinion_keep_residue(struct new_residues *fresh, struct world *world, struct entity *npc,
                          const struct episode *episode, const struct rules *rules, int64_t day);
void opinion_settle_residues(struct new_residues *fresh, struct world *world, struct entity *npc,
                             const struct rules *rules, int64_t day);

static inline bool opinion_would_keep_residue(const struct episode *episode)
{
    return episode->via != VIA_SELF && episode->valence != 0;
}

void opinion_clear_residue(struct world *world, struct entity *npc, term_id subject);

// Drops the residues that have faded to nothing.
void opinion_tidy(const struct night_pass *night);

// The first morning on which a deed will leave a residue. That day decides how far it has shrunk.
int64_t opinion_next_residue_day(const struct entity *npc, const struct rules *rules);
