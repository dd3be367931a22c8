// The deed as version 0.1.0 laid it out, and the symbols that programs built against it call.
#pragma once

#include "client/lib/hearsay.h"

struct short_deed {
    const char *actor;
    const char *const *task;
    int64_t t, end;
    const char *target, *place, *why, *seen_as, *text, *key;
    const char *const *objects, *const *with, *const *witnesses;
    double importance, valence;
    bool secret, pinned;
    const char *data_json;
};

#pragma GCC visibility push(default)
struct short_deed short_deed_default(void) __asm__("hearsay_default_deed");
bool short_deed_do(struct hearsay *connection, const struct short_deed *deed) __asm__("hearsay_do");
bool short_deed_begin(struct hearsay *connection,
                      const struct short_deed *deed) __asm__("hearsay_begin");
#pragma GCC visibility pop
