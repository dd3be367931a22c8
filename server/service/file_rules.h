// Gives a new rules file to the worlds. Each journals a copy, so they take it a few at a time or
// just before a call, and not while the disk has no room.
#pragma once

#include "server/service/service.h"

// For the worlds that are made or loaded from here on. It takes the reference.
void file_rules_set(struct service *service, struct rules *rules);

// For all the others too.
void file_rules_spread(struct service *service);

// False if there is nothing to do, or nothing until the disk has moved on.
bool file_rules_work(struct service *service);

void file_rules_offer(struct service *service, struct stored_world *stored);
