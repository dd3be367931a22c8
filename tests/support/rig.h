// The daemon without its loop: a store, the service and one session. Nothing runs unless it is
// made to, so a test decides when sweeps, checkpoints and commits happen.
#pragma once

#include "server/service/service.h"

struct dice;

struct rig {
    struct store *store;
    struct service *service;
    struct session session;
    unsigned steps;
};

// Of each rig that is opened from now on. By default it has no end.
extern size_t rig_cache_bytes;

// With no folder, the database is in memory. `hash_seed` must affect no result.
bool rig_open(struct rig *rig, const char *folder, uint64_t hash_seed, struct fault *fault);

// Each ends the program unless every invariant holds, of that world or of all the rig's.
void require_valid(struct world *world);
void rig_validate(struct rig *rig);

// False if it is damaged.
bool replay_batch(struct world *world, struct text batch);

// It validates first. Whatever is not committed is lost, as in a crash.
void rig_close(struct rig *rig);

// Serves whole messages until the bytes end or stop making sense. Returns how many it used.
size_t rig_feed(struct rig *rig, struct text bytes);

// Sends entities on their way out of memory, each with that chance.
void rig_evict(struct rig *rig, struct dice *dice, int one_in_so_many);
void rig_make_all_cold(struct rig *rig);

// As --max-memory would. It then does all the work that follows.
void rig_cap_memory(struct rig *rig, size_t bytes);

// Reads the next rows that are wanted. False if there were none.
bool rig_read(struct rig *rig);

// Does all the background work that can be done without a commit.
void rig_work(struct rig *rig);

// Runs the next commit, or the failed one again. False if there was nothing to write.
bool rig_commit(struct rig *rig);

// Does the least that moves a waiting call on. False if nothing can.
bool rig_step(struct rig *rig);
