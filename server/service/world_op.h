// Writes that concern a world as a whole. See store/disk/world_ops.h.
#pragma once

#include "server/service/job.h"

// False while the write must wait. A load or a drop also waits for the queries under way.
bool world_op_is_ready(struct call *call, enum write_kind kind);

// True if a query must let such a write go first.
bool world_op_holds_up_query(struct call *call);

// The call must be ready. A load or a drop gives the world that takes the call's place.
enum outcome world_op_submit(struct call *call, enum write_kind kind, struct text name,
                             struct checkpoint *successor);

// OUTCOME_ANSWERED once the world's first `count` erasures are off the disk.
enum outcome world_op_await_purge(struct call *call, const struct stored_world *stored,
                                  uint64_t count);

// Once a turn, and at a `drop`: lets go of the oldest dropped worlds while there are too many.
void world_op_forget_dropped(struct service *service);
