// One handler for each method in proto/methods.def.
#pragma once

#include "server/service/call.h"

#define METHOD(name, ...) enum outcome handle_##name(struct call *call);
#include "proto/methods.def"
#undef METHOD

// Tells the subscribers what a write has just taught a mind. `context` is the call.
void notify_subscribers(void *context, const struct learned_event *event);
