// Writes again, from memory, what an audit has found damaged on disk.
#pragma once

#include "store/disk/audit.h"
#include "store/disk/store.h"

// False if memory has none of it. Otherwise it is on disk with the next round of checkpoints.
bool mending_begin(struct store *store, const struct findings *findings);
