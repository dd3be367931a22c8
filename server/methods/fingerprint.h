// A short string that changes when a mind does. It is of the NPC's row alone: an export also has
// the world's clock, which everybody's events move.
#pragma once

#include "server/service/call.h"

struct fingerprint {
    char text[17];
};

struct fingerprint fingerprint_of_hash(uint64_t hash);
struct fingerprint fingerprint_of_row(struct text row);
struct fingerprint fingerprint_of(struct world *world, const struct entity *npc);
