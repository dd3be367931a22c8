// What words do to one listener. Nothing here reads any other entity, as an announcement may reach
// a mind long after it was made.
#pragma once

#include "store/mind/belief/facet.h"
#include "store/mind/mind.h"

struct hearing {
    struct world *world;
    struct entity *listener;
    term_id speaker;
    double regard; // for the speaker
    bool eavesdrops;
};

// A fact as it is passed on.
struct remark {
    struct attribute attribute;
    struct evidence words;
    bool is_secret;
    enum motive motive;
};

// A deed as it is passed on.
struct tale {
    struct episode record;
    struct evidence words;
    uint16_t hops; // of the deed itself, which a lie about its culprit does not reset
};

void hear_remarks(const struct hearing *hearing, term_id subject, const struct remark *remarks,
                  size_t count);
void hear_tale(const struct hearing *hearing, const struct tale *tale);
