// What may be asked of a world that the start could not read.
#pragma once

#include "server/service/call.h"

// False, with an error that gives the ways out, if the shelf's world is damaged and the method
// needs what it holds. The shelf may be NULL.
bool damage_check(const struct call *call, const struct shelf *shelf);

// Sets that error, whatever the method.
void damage_explain(const struct shelf *shelf, struct rpc_error *error);
