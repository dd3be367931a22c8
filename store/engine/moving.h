// A mind's way from one world into another.
#pragma once

#include "store/engine/mind_export.h"

// The entity must be visited. `identity` is the world's, and no other timeline's anywhere.
void moving_export(struct world *world, uint64_t identity, struct entity *entity,
                   struct buffer *out);

// A mind that is ready for its new world, which is how the journal holds it.
struct arrival {
    term_id npc;
    struct text row;
    uint64_t last_episode_id;
    struct imported_id_ranges imported_ids;
    struct acquaintance *acquaintances;
    uint32_t acquaintance_count;
};

struct import {
    term_id npc;
    struct text mind;
    uint64_t identity;
    int64_t clock;
    bool (*is_data)(struct text bytes); // only the caller knows the wire's encoding
    struct buffer row, blocks;          // these hold the arrival; zero them to start
};

// Checks all of the mind and changes nothing. The arrival's terms are on loan.
bool moving_prepare(struct world *world, struct import *import, struct arrival *arrival,
                    struct fault *fault);
void import_close(struct import *import);

// Replaces whatever the NPC was. False if the row is damaged, which a prepared one never is.
bool moving_arrive(struct world *world, const struct arrival *arrival);
