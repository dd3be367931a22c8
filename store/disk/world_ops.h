// What `save`, `unsave`, `load`, `drop` and `erase` do besides changing a world. Each is a journal
// record first, so it has its place among the writes, and a replay comes through here again. What
// it does to other tables is committed with the checkpoint that covers that record.
#pragma once

#include "store/disk/stored_world.h"
#include "store/engine/write.h"

// Whether the world is ready for that kind. A renewal holds up only a save: a load or a drop ends
// it.
bool world_op_may_begin(const struct stored_world *stored, enum write_kind kind);

// Follows the write's application. A load or a drop takes the world of `successor` in place of the
// stored world's; the old one lasts until the store next works.
void world_op_finish(struct stored_world *stored, const struct write *write,
                     struct checkpoint *successor);
