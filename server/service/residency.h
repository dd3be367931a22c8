// Makes calls wait for the minds that they need, while those are read from the disk.
#pragma once

#include "server/service/call.h"

// Runs the handler, unless the call must wait or cannot be served.
enum outcome residency_run(struct call *call, enum outcome (*handler)(struct call *));

// Whatever is looked up and missed between these two is read together, and the call then waits to
// run again. The first is false if it must go on waiting. Every query runs between them.
bool residency_begin_reading(struct call *call);
enum outcome residency_end_reading(struct call *call, enum outcome outcome);

// After each step of a job, whose outcome it may change.
enum outcome residency_follow_step(struct call *call, enum outcome outcome);

// Whether that mind is in memory and up to date. If not, that is under way.
bool residency_has_mind(struct call *call, struct text id);

// A job's outcome for a step of its scan. OUTCOME_ANSWERED only says that the scan is over.
enum outcome residency_follow_scan(struct call *call, const struct scan *scan,
                                   enum scan_state state);

// Whether a call that takes more memory must first let some minds leave.
bool residency_must_wait_for_room(struct call *call);
