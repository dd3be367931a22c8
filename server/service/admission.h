// Whether a write may go ahead now: duplicates, timelines, caps and the state of the disk. None of
// this runs in a replay.
#pragma once

#include "server/service/call.h"

// Runs `handler` if the write is admitted, and uses up the write's `seq` if it is then refused.
// `handler` is NULL for a write whose arguments have been refused already. `stored` is NULL for a
// world that the store does not have.
enum outcome admit_write(struct call *call, struct stored_world *stored,
                         enum outcome (*handler)(struct call *call));
