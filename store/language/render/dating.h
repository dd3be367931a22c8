// The `when` and `label` of results: fixed English, and vaguer with age. Stories use times.h.
#pragma once

#include "store/base/buffer.h"
#include "store/mind/timing/bags.h"

struct dating {
    int64_t days_ago; // calendar days
    const char *weekday, *part;
    struct text label; // in the buffer that was given
};

struct dating dating_of(const struct calendar *calendar, int64_t clock, int64_t t,
                        struct buffer *scratch);

// Appends "07:30", on the 24-hour dial.
void dating_put_hour(const struct calendar *calendar, int64_t t, struct buffer *out);

// Replaces `out` with "some evenings last week", or for a pair of days "some evening about ten days
// ago".
struct text dating_of_blend(const struct calendar *calendar, int64_t today, struct bag bag,
                            const struct day_part *part, struct buffer *out);
