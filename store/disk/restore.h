// Opens a save as a second world, whose minds are all cold, while the first goes on serving.
#pragma once

#include "store/disk/stored_world.h"

enum restore_state {
    RESTORE_UNDER_WAY,
    RESTORE_READY,
    RESTORE_FAILED,
};

// Ask again until it is ready or has failed. The save must exist, and no erasure may be unpurged.
enum restore_state restore_request(struct stored_world *stored, struct text name,
                                   struct fault *fault);

// The save that is ready, which the caller then owns.
struct checkpoint restore_take(struct stored_world *stored);

bool restore_is_of(const struct stored_world *stored, struct text name);
void restore_cancel(struct stored_world *stored);

// For the store. False if there is nothing to do until a commit is done.
bool restore_work(struct stored_world *stored);

// Reads what was fetched, if that was for the current restore.
void restore_deliver(struct stored_world *stored, const struct change *fetch,
                     const struct fetched *fetched);

// To be called now and then: it cancels one that nobody asks for any more.
void restore_watch(struct stored_world *stored);

// `checkpoint->world` must be new. False if there is no such row, or it or its minds are damaged.
bool restore_open(struct checkpoint *checkpoint, const struct fetched *fetched,
                  struct text world_name, struct fault *fault);
