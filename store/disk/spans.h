// The generations whose rows a checkpoint is made of: each entity's newest among them. A `load`
// goes back to a save's, and a crash abandons those that were not finished, so there may be gaps.
#pragma once

#include "store/base/buffer.h"
#include "store/disk/sql.h"

// With more, a renewal makes them one again.
#define SPANS_MANY 32

// Spans are bytes, as they are stored. The last of a living world's has no end.
size_t spans_count(struct text spans);
bool spans_have(struct text spans, int64_t generation);
int64_t spans_last_start(struct text spans);

// Adds every generation from that one on.
void spans_open(struct buffer *spans, int64_t first);
void spans_end(struct buffer *spans, int64_t last);

// Gives SQL the function spans_have(spans, generation).
bool spans_teach(sqlite3 *db, struct fault *fault);
