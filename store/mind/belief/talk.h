// The two ways in which NPCs speak: as the game dictates, or on topics of their own choosing.
#pragma once

#include "store/mind/mind.h"

struct talk {
    term_id npc, other, place;
    term_id *bystanders; // who overhear a telling, or may overhear a conversation
    uint32_t bystander_count;

    // Of a telling: an episode, or else an attribute. Without values, what the NPC believes.
    uint64_t episode;
    term_id blame, subject, attr;
    struct attribute *values;
    uint32_t value_count;
};

bool telling_check(struct world *world, const struct talk *talk, struct fault *fault);
void telling_apply(struct world *world, const struct talk *talk, int64_t t);

void conversation_hold(struct world *world, const struct talk *talk, int64_t t);
