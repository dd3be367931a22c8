// A mind's way from one world into another.
#pragma once

#include "store/engine/mind_copy.h"
#include "store/engine/mind_export.h"

// `identity` is that of the copy's original world, and no other timeline's anywhere.
void moving_export(struct mind_copy *copy, uint64_t identity, struct buffer *out);

// A mind that is ready for its new world, which is how the journal holds it.
struct arrival {
    term_id npc;
    struct text row;
    uint64_t last_episode_id;
    struct imported_id_ranges imported_ids;
    struct acquaintance *acquaintances;
    uint32_t acquaintance_count;
    // These two spare the loop from copying. A replay has neither.
    struct buffer *row_storage; // which the journal may take
    void *const *long_texts;    // of the row, in order
};

struct destination {
    const struct world *world;
    uint64_t identity;
    int64_t clock; // at the arrival
};

// A mind on its way in. It shares nothing with its destination but the rules. Zeroed, it is closed.
struct import {
    struct rules *rules;
    uint64_t hash_seed;
    int64_t clock;
    struct buffer npc;
    struct numbering before, after;

    struct world *names; // it has the terms of `exported`
    struct mind_export exported;
    struct buffer row, long_texts, blocks;
    bool is_self_contained; // it has no groups to join, and no death to date anew
    uint64_t row_hash;      // once it has arrived, if it is that and finds no profile there
};

void import_open(struct import *import, struct destination destination, struct text npc);
void import_close(struct import *import);

// Checks all of the mind, and fits it to the destination. Any thread may do this. Only the caller
// knows the wire's encoding, which `is_data` checks.
bool import_translate(struct import *import, struct text mind, bool (*is_data)(struct text bytes),
                      struct fault *fault);

// False if the destination has changed, since the import was opened, in a way that matters to it.
bool import_is_current(const struct import *import, struct destination destination);

// Of a sound and current import. It points into that, and its terms are on loan from `world`.
struct arrival import_arrival(struct import *import, struct world *world);

// Replaces whatever the NPC was. False if the row is damaged, which a prepared one never is.
bool moving_arrive(struct world *world, const struct arrival *arrival);

// Whether an arrival would give that entity, which may be NULL, a name or a kind.
bool moving_would_describe(const struct entity *entity, const struct acquaintance *acquaintance);
