// A mind on disk takes its nights long after they fell, and each must read the truth as it was
// then. So what nights read is kept in editions, each in force from some morning on.
//
// The first few changes are in force the next morning. After that, each edition lasts longer than
// the one before, so that something which changes daily has under a hundred in a thousand years.
#pragma once

#include "store/base/number.h"

#define EDITION_LATEST INT64_MAX // as a day to read by
#define EDITIONS_PROMPT 16
#define EDITIONS_A_DOUBLING 4
#define EDITIONS_MAX 256 // which would take more days than a clock has

// The first morning of the edition that follows `count` others, if a change today makes it.
static inline int64_t edition_start(uint32_t count, int64_t last_start, int64_t today)
{
    uint32_t doublings =
        count > EDITIONS_PROMPT ? (count - EDITIONS_PROMPT) / EDITIONS_A_DOUBLING : 0;
    return max_i64(today + 1, last_start + ((int64_t)1 << doublings));
}
