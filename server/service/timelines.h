// The timeline that a connection is on, in each world that it has greeted or written to.
#pragma once

#include "server/service/call.h"

// Puts the connection on that timeline of the call's world.
void timeline_join(struct call *call, int64_t timeline);

// For a write: the timeline that it gives, or else the connection's, must be the world's.
bool timeline_check_write(struct call *call);

// For `hello`: only a timeline that it gives matters.
bool timeline_check_given(const struct call *call);
