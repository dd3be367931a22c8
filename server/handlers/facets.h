// A belief as the protocol shows it.
#pragma once

#include "server/service/call.h"
#include "store/belief/inquiry.h"
#include "store/belief/trace.h"

#define TRACE_DEFAULT_HOLDERS 10000

// Without `truth` it is what the NPC would say, and nothing in it betrays a lie or a lapse.
void result_facet(struct pack *out, const struct world *world, term_id holder,
                  const struct belief *belief, bool truth);

// Adds `type`, `source`, `place` and `t`; and with `truth`, `hops` and `origin`.
void result_provenance(struct pack_map *map, const struct terms *terms, term_id holder,
                       struct evidence piece, bool truth);

// Answers with a trace that has read every mind.
enum outcome result_trace(struct call *call, struct trace *trace);
