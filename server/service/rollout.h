// Gives a new rules file to the worlds. Each journals a copy, so they take it one at a time or just
// before a call, and only while the disk keeps up.
#pragma once

#include "server/service/service.h"

// For the worlds that are made or loaded from here on. It takes the reference.
void rollout_set_rules(struct service *service, struct rules *rules);

// The same, and for all the others too.
void rollout_begin(struct service *service, struct rules *rules);

// False if there is nothing to do, or nothing until the disk has moved on.
bool rollout_step(struct service *service);

static inline bool rollout_is_under_way(const struct service *service)
{
    return service->rollout_left > 0 && !service->store->failing;
}

// Before a call. False if it must wait for the disk.
bool rollout_reach(struct service *service, struct stored_world *stored);

// Gives the world the file now, and logs why if it cannot have all of it.
void rollout_give(struct service *service, struct stored_world *stored);
