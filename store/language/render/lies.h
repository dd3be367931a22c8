// A lie that an NPC has caught, as what follows the liar's name: "lied to me about Ulf".
#pragma once

#include "store/language/render/clause.h"

// The game may have a task of the same name, which its phrases are for. Only the id tells them
// apart.
static inline bool lies_is_caught(const struct episode *episode)
{
    return id_is_hashed(episode->id);
}

// Strikes the target and the objects from the sketch.
struct predicate lies_predicate(struct voice *voice, struct deed_sketch *sketch);
