// The lies that an NPC has told, so that it can keep to them.
#pragma once

#include "store/mind/belief/beliefs.h"

// What it last lied to that hearer about that attribute, or 0. `about` needs no value.
term_id lies_recall(const struct entity *liar, struct lie about);

void lies_remember(struct world *world, struct entity *liar, struct lie lie);

// It has told that hearer the truth after all.
void lies_give_up(struct world *world, struct entity *liar, struct lie about);

// For restoring a checkpoint.
void lies_append(struct world *world, struct beliefs *beliefs, struct lie lie);
