// One NPC has asked another something. This is only the outcome: what was said in answer.
#pragma once

#include "store/mind/mind.h"

#define QUESTIONING_MAX_POINTS 256

// One thing that is said: a deed, or else one value of an attribute.
struct point {
    uint64_t episode;
    term_id task;  // as it is told, which leaves out any plot that is kept back
    term_id blame; // 0 for the doer whom the speaker remembers
    term_id subject;
    struct attribute attribute;
    enum motive motive; // in case it is a lie
};

struct questioning {
    term_id npc, other, place; // `npc` asks, and `other` answers
    term_id about;             // whom or what the question named, or 0
    term_id *bystanders;
    struct point *points;
    uint32_t bystander_count, point_count;
};

bool questioning_check(const struct questioning *questioning, struct fault *fault);
void questioning_apply(struct world *world, const struct questioning *questioning, int64_t t);
