// A page's `next`, which comes back as `after`. What gives false has set the call's error.
#pragma once

#include "server/service/call.h"
#include "store/queries.h"

// Adds `next`, made of texts that mark a place in a listing. With none, it is nil.
void bookmark_put(struct call *call, const struct text *parts, size_t count);

// The parts have no data if `after` was left out.
bool bookmark_read(struct call *call, struct text *parts, size_t count);

// The same two for a page of episodes. `last` is NULL on the last page.
void bookmark_put_episode(struct pack_map *map, const struct episode *last);
bool bookmark_read_episode(struct call *call, struct recall_position *position);

bool bookmark_refuse(struct call *call);
