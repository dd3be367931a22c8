// The store's things as the protocol shows them.
#pragma once

#include "server/service/call.h"
#include "store/queries.h"

// Leaves the key out for term 0.
void result_term(struct pack_map *map, const char *key, const struct terms *terms, term_id id);
void result_term_or_nil(struct pack_map *map, const char *key, const struct terms *terms,
                        term_id id);
void result_terms(struct pack_map *map, const char *key, const struct terms *terms,
                  struct term_list list);

void result_path(struct pack *out, const struct terms *terms, term_id task);

// Adds its `task`, `text` and `key`.
void result_line(struct pack_map *map, const struct kept_line *line);

// More keys may be added to it.
struct pack_map result_episode(struct pack *out, struct call *call, const struct entity *entity,
                               const struct episode *episode, bool truth);

// A list of them, each with its `commonplace`. Returns how many there was room for.
size_t result_episodes(struct call *call, struct pack *out, const struct entity *entity,
                       struct graph *graph, const struct recollection *recollection);

// Closes the shortlist.
void result_blends(struct call *call, struct pack *out, struct shortlist blends);

// Adds `{episodes, gist, next}`. Returns how many episodes there was room for.
size_t result_recollection(struct call *call, struct pack_map *map, const struct entity *entity,
                           const struct recall_query *query,
                           const struct recollection *recollection);
