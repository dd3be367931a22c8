// Takes evidence about one subject into one mind.
#pragma once

#include "store/mind/belief/model.h"

enum flag_change {
    FLAG_KEEP,
    FLAG_ON,
    FLAG_OFF,
};

// Nothing else may change the NPC's models between learner_open and learner_close.
struct learner {
    struct world *world;
    struct entity *npc;
    struct beliefs *beliefs;
    struct model *model;
    enum flag_change pinning, secrecy;
    bool hears_secret;      // so a value that is news to it becomes its secret too
    bool takes_own_word;    // it hears the subject, whom it does not distrust
    bool judges_tellers;    // see opinion/liars.h
    uint32_t resume_offset; // of the facet last weighed whole
};

// The NPC must be visited, and must not be the subject: it knows itself by reflection alone.
struct learner learner_open(struct world *world, struct entity *npc, term_id subject);
void learner_close(struct learner *learner);

// One value. If the NPC already knows whether the attribute is a list, that stands.
void learner_weigh(struct learner *learner, struct attribute attribute,
                   const struct evidence *piece);

// All of one attribute's values, seen or implanted. An observed list drops the absent members.
void learner_weigh_whole(struct learner *learner, struct attribute_list values,
                         const struct evidence *piece);

// Removes the facet at the cursor, and says so.
void learner_drop(struct learner *learner, struct facet_cursor *at, int64_t t);
