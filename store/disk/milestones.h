// What `save`, `unsave`, `load`, `drop` and `erase` do besides changing a world. Each is a journal
// record first, so it has its place among the writes, and a replay comes through here again. What
// it does to other tables is committed with the checkpoint that covers that record.
#pragma once

#include "store/disk/shelf.h"
#include "store/world/write.h"

// Follows the write's application. A load or a drop takes `successor`, the world that replaces the
// shelf's; the old one lasts until the vault next works.
void milestone_pass(struct shelf *shelf, const struct write *write, struct world *successor);
