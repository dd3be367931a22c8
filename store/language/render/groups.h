// What a story is made from: a period's episodes, with those that repeat gathered into one group.
#pragma once

#include "store/language/parse/topic.h"
#include "store/language/render/times.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/timing/blends.h"

struct story_query {
    struct period period;
    const struct topic *topic;     // NULL for everything
    unsigned vias;                 // a bit for each enum via; 0 for all
    const struct period *heard_in; // or NULL: only what the NPC was told then, whenever it happened
    size_t sentences;
    term_id actor;   // somebody else, whose deeds alone are told; or 0
    bool omits_lies; // those that the NPC has caught, or heard of
    bool standalone; // no sentence leans on another, so that any may be dropped
};

// An episode, and where it stands among the others.
struct group_member {
    const struct episode *episode;
    struct group_member *parent, *first_child, *last_child, *next_sibling;
    struct group_member *next_in_group;
    bool wanted;
    bool mixed;  // some step within it matters less than it does
    bool lifted; // it only matters because one of its steps does
    bool apart;  // a step that is told without its parent
};

struct episode_group {
    struct group_member *first, *last; // NULL for a blend
    const struct episode *best;        // the most important
    const struct blend *blend;
    term_id task; // its name
    uint32_t count;
    int64_t times;       // with the repeats that its episodes have counted
    int64_t days;        // on which it began
    double hours, score; // the score is how much it deserves telling
    bool notable, dull;
    bool scattered; // over several days, or parts of one
};

struct episode_groups {
    struct voice *voice;
    const struct story_query *query;
    struct recollection episodes;
    struct group_member *members;
    struct shortlist blends;
    struct buffer spells;        // of struct spell, the best first
    struct buffer items;         // of struct episode_group, the best first
    int64_t first_day, last_day; // of the period, as far as the NPC could remember it
};

void groups_gather(struct episode_groups *groups, struct voice *voice,
                   const struct story_query *query);
void groups_close(struct episode_groups *groups);

// Sleep and the like.
bool groups_is_dull(const struct world *world, term_id task);

bool groups_is_notable(const struct rules *rules, const struct episode *episode);
