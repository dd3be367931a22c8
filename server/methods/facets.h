// A belief as the protocol shows it.
#pragma once

#include "server/service/call.h"
#include "store/queries.h"

// Without `truth` it is what the NPC would say, and nothing in it betrays a lie or a lapse.
void result_facet(struct pack *out, const struct world *world, term_id holder,
                  const struct belief *belief, bool truth);

// Adds `type`, `source`, `place` and `t`; and with `truth`, `hops` and `origin`.
void result_provenance(struct pack_map *map, const struct terms *terms, term_id holder,
                       struct evidence piece, bool truth);
