// One mind as it was at one moment, with all that it takes to read it apart from its world.
#pragma once

#include "store/world/world.h"

// A change to the copied mind, made before anything is kept back.
struct retouch {
    void (*apply)(const struct retouch *retouch, struct world *world, struct entity *npc);
};

// Once it is whole, it shares nothing with its world but the rules, so any thread may use it.
struct mind_copy {
    struct rules *rules;
    struct world *world; // it has the rules, the clock and the numbering of episodes, and no entity
    struct buffer row;
    struct buffer names;         // of term_id: the row's, in the original world. They are not held
    uint64_t number;             // the NPC's `copy_number`, if it has been given one
    struct buffer acquaintances; // see mind_copy_next_acquaintance
    const struct retouch *retouch; // or NULL
    struct entity *disclosed;      // in `world`, once `disclose` has put it there

    // Long texts are copied a few at a time, and are retained in the original world until then.
    struct buffer draft; // the row without them
    struct buffer gaps;  // of struct gap
    size_t gaps_filled;
    size_t size; // of the whole copy
};

// The NPC must be visited, and may change or go straight afterwards. Its lines are many, and only
// an export needs them.
void mind_copy_begin(struct mind_copy *copy, struct world *world, const struct entity *npc,
                     bool with_lines);

// The same, far quicker, given a whole copy of the NPC as it still is.
void mind_copy_begin_like(struct mind_copy *copy, struct world *world, const struct entity *npc,
                          const struct mind_copy *earlier);

// Straight after either: adds an acquaintance for an id or a value that a retouch will bring in.
void mind_copy_introduce(struct mind_copy *copy, struct world *world, term_id term);

// True once the copy is whole.
bool mind_copy_step(struct mind_copy *copy, struct world *world);

// If the earlier copy is of the same mind, unchanged and on the same day, this one takes what was
// disclosed from it, and so must be for the same listener. Both are whole, and have no retouch.
bool mind_copy_reuse(struct mind_copy *copy, struct mind_copy *earlier);

// Lets go of the original world, which a copy that is not whole must do before it is closed.
void mind_copy_abandon(struct mind_copy *copy, struct world *world);

// Frees all that takes time to free. Any thread may do this, but only the world's may close it.
void mind_copy_empty(struct mind_copy *copy);
void mind_copy_close(struct mind_copy *copy);

// Another entity that the mind names, by an id or in a value. What it lacks has no data.
struct spelt_acquaintance {
    struct text id, name, kind;
};

// `*rest` starts as the text of `acquaintances`. False at its end.
bool mind_copy_next_acquaintance(struct text *rest, struct spelt_acquaintance *next);
