// Reads a save into a second world, in small steps, while the first goes on serving.
#pragma once

#include "store/disk/rebuild.h"
#include "store/disk/stored_world.h"

enum restore_state {
    RESTORE_UNDER_WAY,
    RESTORE_READY,
    RESTORE_FAILED,
};

// Ask again until it is ready or has failed. The save must exist, and no erasure may be unpurged.
enum restore_state restore_request(struct stored_world *stored, struct text name,
                                   struct fault *fault);

// The world that is ready, which the caller then owns.
struct world *restore_take(struct stored_world *stored);

bool restore_is_of(const struct stored_world *stored, struct text name);
void restore_cancel(struct stored_world *stored);

// For the store. False if there is nothing to do until a commit is done.
bool restore_work(struct stored_world *stored);

// Takes the rows, if the fetch was the current restore's.
void restore_deliver(struct stored_world *stored, const struct change *fetch,
                     struct fetched *fetched);

// To be called now and then: it cancels one that nobody asks for any more. Returns its size.
size_t restore_watch(struct stored_world *stored);
