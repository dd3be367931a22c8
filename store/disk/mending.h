// Writes again, from memory, what an audit has found damaged on disk.
#pragma once

#include "store/disk/audit.h"
#include "store/disk/vault.h"

// False if memory has none of it. Otherwise it is on disk with the next round of checkpoints.
bool mending_begin(struct vault *vault, const struct findings *findings);
