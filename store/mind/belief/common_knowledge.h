// Whether an NPC thinks that somebody else knows what it knows, and why. It goes by its own mind,
// and by which groups the other is in.
#pragma once

#include "store/mind/belief/model.h"

enum grounds {
    GROUNDS_NONE,
    GROUNDS_OWN,   // it is the other's own deed or attribute
    GROUNDS_SAW,   // together
    GROUNDS_HEARD, // from them
    GROUNDS_TOLD,  // them, or a group of theirs
    GROUNDS_COUNT,
};

// Leaving their groups aside.
enum grounds common_knowledge_with(const struct world *world, const struct entity *npc,
                                   term_id other, const struct episode *episode);

enum grounds common_knowledge_of_deed(struct world *world, const struct entity *npc, term_id other,
                                      const struct episode *episode);

// Of any value that the NPC believes.
enum grounds common_knowledge_of_fact(struct world *world, const struct entity *npc, term_id other,
                                      term_id subject, struct text attr);

// Whether either has told the other the value that is believed at the cursor.
enum grounds common_knowledge_was_said(const struct world *world, const struct entity *npc,
                                       term_id other, const struct facet_cursor *at);
