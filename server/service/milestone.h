// Writes that concern a world as a whole. See store/disk/milestones.h.
#pragma once

#include "server/service/job.h"

// False while the write must wait. With `alone`, it also waits for the queries under way.
bool milestone_is_ready(struct call *call, bool alone);

// True if a query must let such a write go first.
bool milestone_holds_up_query(struct call *call);

// The call must be ready. A load or a drop gives the world that takes the call's place.
enum outcome milestone_submit(struct call *call, enum write_kind kind, struct text name,
                              struct world *successor);

// OUTCOME_ANSWERED once the world's first `count` erasures are off the disk.
enum outcome milestone_await_purge(struct call *call, const struct shelf *shelf, uint64_t count);
