// What Tab could make of a line.
#pragma once

#include "client/cli/prompt/session.h"

struct completion {
    struct text fragment; // the end of the line, which a choice replaces
    json_t *choices;      // strings, for the caller to free
    const char *ending;   // follows a choice that is the only one
    bool has_more;        // than are in `choices`
};

// `line` is what stands before the cursor.
struct completion completion_of(struct session *session, struct text line);
