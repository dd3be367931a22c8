// What `save`, `unsave`, `load`, `drop` and `erase` do besides changing a world. Each is a journal
// record first, so it has its place among the writes, and a replay comes through here again. What
// it does to other tables is committed with the checkpoint that covers that record.
#pragma once

#include "store/disk/stored_world.h"
#include "store/engine/write.h"

// Follows the write's application. A load or a drop takes `successor`, the world that replaces the
// stored world's; the old one lasts until the store next works.
void world_op_finish(struct stored_world *stored, const struct write *write,
                     struct world *successor);
