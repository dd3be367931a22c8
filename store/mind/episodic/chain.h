// The episodes along one deed's task path, from the top level down, as they are found or made.
#pragma once

#include "store/mind/episodic/discretion.h"
#include "store/mind/mind.h"

struct chain {
    struct world *world;
    struct history *history;
    int64_t t;
    bool late; // it starts before the NPC's latest episode, so it continues nothing
    unsigned levels;
    term_id path[TASK_MAX_LEVELS];
    unsigned found;                   // levels that have their episode so far
    uint32_t places[TASK_MAX_LEVELS]; // of those episodes, in `history->live`
};

void chain_init(struct chain *chain, struct world *world, struct history *history, term_id task,
                int64_t t);

static inline struct episode *chain_episode(const struct chain *chain, unsigned index)
{
    return &chain->history->live[chain->places[index]];
}

// Continues recent episodes as the upper levels, as far down as they go.
void chain_join_parents(struct chain *chain);

// The latest episode at the last level, if every parent was joined and it ended recently enough.
struct episode *chain_latest_sibling(const struct chain *chain);

// Makes the missing upper levels, and then the last from `leaf`.
void chain_complete(struct chain *chain, const struct episode *leaf);

// Adds the objects that the parent lacks, as far as the rules leave room.
void chain_hold_objects(struct world *world, struct episode *parent, const struct objects *objects);

// Grows each upper level to cover the last: its end, importance, pin and objects.
void chain_cover(const struct chain *chain, const struct episode *leaf);

struct chain_discretion {
    enum discretion deed; // by the deed itself, and the levels above it
    enum discretion path; // of naming those levels, which may have other steps too
    bool is_secret;       // one of the levels is
};

struct chain_discretion chain_discretion(const struct chain *chain, const struct episode *leaf);
