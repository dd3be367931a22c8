// What the store commits while its disk is full. Checkpoints wait, as their rows would use up the
// reserve. `unsave` and `drop` would wait with them, so what those delete goes ahead.
#pragma once

#include "store/disk/store.h"
#include "store/engine/write.h"

// At the start and after each commit that succeeds: sets `full`, `failing` and `failure`.
void full_disk_update(struct store *store);

// A `load` or an `unsave` has been journalled. Other writes are ignored.
void full_disk_note_op(struct stored_world *stored, const struct write *write);

// No replay will meet what the world journalled before the checkpoint `generation` began.
void full_disk_forget_ops(struct outbox *outbox, int64_t world, int64_t generation);

// Whether so little of it is left that the reserve can spare the room. Its end frees the journal
// and the rows that it replaces, without which the disk might stay full for good.
bool full_disk_may_finish_checkpoint(const struct store *store);

// In place of the next rows of checkpoints. The commit must have every batch already.
void full_disk_take_deletions(struct store *store);
