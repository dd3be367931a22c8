// The timeline that a connection is on, in each world that it has greeted or written to.
#pragma once

#include "server/service/call.h"

// Puts the connection on that timeline of the call's world. For `known_clock`, see progress.h.
void timeline_join(struct call *call, int64_t timeline, int64_t known_clock);

// For a write: the timeline that it gives, or else the connection's, must be the world's. It
// also sets `call->known_clock`.
bool timeline_check_write(struct call *call);

// For `hello`: only a timeline that it gives matters.
bool timeline_check_given(const struct call *call);

// The client's `load` or `drop`, if that began the timeline that the world is on. Else NULL, as
// `sender` may be.
static inline const struct opening *timeline_opened_by(const struct world *world,
                                                       const struct sender *sender)
{
    return sender && world->timeline > 0 && sender->opening.timeline == world->timeline
               ? &sender->opening
               : NULL;
}
