// What may be asked of a world that the start could not read.
#pragma once

#include "server/service/call.h"

// False, with an error that gives the ways out, if the world is damaged and the method
// needs what it holds. The stored world may be NULL.
bool damage_check(const struct call *call, const struct stored_world *stored);

// Sets that error, whatever the method.
void damage_explain(const struct stored_world *stored, struct rpc_error *error);
