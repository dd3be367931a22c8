// What a merger of two ids does to episodes.
#pragma once

#include "store/mind/mind.h"

// Its objects must be on no heap. Any new group is on loan.
void episode_merge(const struct merger *merger, struct episode *episode);
