// Reading a mind's beliefs. Nothing here changes them. The NPC must be visited, and what is found
// borrows from it until the next write.
#pragma once

#include "store/base/keymap.h"
#include "store/base/shortlist.h"
#include "store/mind/belief/model.h"
#include "store/mind/mind.h"

// Beliefs are listed by these texts, in this order. Only a list's member has the third.
struct belief_position {
    struct text subject, attr, member;
};

struct belief {
    struct belief_position position;
    term_id subject;
    uint32_t offset;             // of the facet in
    const struct model *model;   // this, which is NULL for what the NPC knows of itself,
    const struct attribute *own; // which is this
    const struct rules *rules;   // of its holder
};

struct belief_query {
    term_id subject;  // 0 for all but the NPC itself
    struct text attr; // no data for all but whereabouts
    bool forgotten_too;
    struct belief_position after;
    size_t limit;
};

// A finished shortlist of `struct belief`, with one more than `limit` if there are more.
struct shortlist inquiry_beliefs(const struct world *world, const struct entity *npc,
                                 const struct belief_query *query);

// As of today, with only the evidence that is listed.
void belief_read(const struct world *world, const struct belief *belief, struct facet *facet);

// Whether it agrees with the present truth. Whereabouts do if somebody saw them.
bool belief_is_accurate(const struct world *world, term_id subject, const struct facet *facet);

struct match {
    struct text subject;
    uint32_t agreeing, conflicting; // of the description's values
};

// A finished shortlist of `struct match`, the best first.
struct shortlist inquiry_matches(const struct world *world, const struct entity *npc,
                                 struct attribute_list description, size_t limit);

// Adds where the NPC believes somebody to have been, by day and by night, to a search's shortlist.
void inquiry_whereabouts(const struct world *world, const struct entity *npc, term_id subject,
                         const struct period *period, struct shortlist *leads);

// The ids of all who have had a part in a deed that it remembers, or whom it has heard from, has a
// belief or an opinion about, or is related to. The caller closes the set.
struct keymap inquiry_acquaintances(const struct world *world, const struct entity *npc);

// Adds those of them whom it knows otherwise than from an episode.
void inquiry_add_subjects(const struct world *world, const struct entity *npc,
                          struct keymap *people);
