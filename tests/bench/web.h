// Just enough of an HTTP client, for a Hearsay that was started with WEB_FLAG.
#pragma once

#include "tests/bench/server.h"

#define WEB_FLAG "--http=127.0.0.1:0"

// Gives the status. The answer's body replaces what `answer` held.
int web_post(const struct server *server, const char *method, struct text body,
             struct buffer *answer);

// How often a mind has been read from the disk, by /metrics.
double web_count_misses(const struct server *server);
