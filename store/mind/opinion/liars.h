// An NPC whose own eyes contradict what it was told remembers that as a misdeed of the teller's.
// It cannot tell a lie from a mistake, so it goes by whether the teller must have known better, how
// sure they sounded, how likely the fact is to have changed, and whether they have done it before.
#pragma once

#include "store/mind/belief/facet.h"
#include "store/mind/mind.h"

// The NPC is about to weigh that piece for that value, which is 0 if it sees a list without this
// member. It leaves the facets alone.
void liars_compare(struct world *world, struct entity *npc, term_id subject,
                   const struct facet *facet, term_id value, const struct evidence *piece);

// The NPC saw the deed clearly, and these words blame somebody else.
void liars_doubt_blame(struct world *world, struct entity *npc, const struct episode *seen,
                       term_id blamed, const struct evidence *words);
