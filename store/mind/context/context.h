// How an NPC feels and what it wants, as the game last said.
#pragma once

#include "store/base/number.h"
#include "store/names/terms.h"

struct world;
struct entity;

struct level {
    term_id name;
    millionths amount;
};

struct levels {
    struct level *items; // once stored, by the text of their names, and each once
    uint32_t count;
};

// Saved in journals and checkpoints.
enum context_part {
    CONTEXT_STATES,
    CONTEXT_GOALS,
    CONTEXT_PART_COUNT,
};

// Each part holds its terms.
struct context {
    struct levels parts[CONTEXT_PART_COUNT];
};

struct context_change {
    term_id npc;
    bool given[CONTEXT_PART_COUNT];
    struct context context; // borrows its terms and arrays
};

struct levels context_levels(const struct entity *entity, enum context_part part);

// The entity must have been edited.
void context_change(struct world *world, struct entity *entity,
                    const struct context_change *change);

// The parts that are given, without the NPC.
struct codec;
void code_context(struct codec *codec, struct context_change *change);
