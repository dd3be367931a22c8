// What `hello` and `sync` tell a client about its writes: how far they are on disk, and whether
// any that were on disk are gone, as after a backup is restored.
//
// A restored database cannot know what came after it. So the client carries a receipt for what was
// on disk, and shows it again.
#pragma once

#include "server/service/call.h"

struct receipt {
    bool given;
    uint64_t owner; // a hash of the world's name and the client's
    uint64_t run_id;
    struct ledger ledger;
    int64_t timeline, clock;
    struct progress progress;
};

// Reads the call's `receipt`, if it has one. False, with an error, if that is not this client's.
bool progress_read_receipt(struct call *call, struct receipt *receipt);

// The furthest that the client has seen the clock on the world's timeline, or 0. A restore turns
// the world's own back, and the client's next `t` is no slip for being far ahead of that.
static inline int64_t progress_known_clock(const struct call *call, const struct receipt *receipt)
{
    return receipt->timeline == call->world->timeline ? receipt->clock : 0;
}

// Adds `last_seq` to the result, and `first_missing` and `lost_after` if they apply.
void progress_report(struct call *call, struct text client, const struct receipt *earlier);

// Adds the `receipt` that takes the place of `earlier`.
void progress_give_receipt(struct call *call, struct text client, const struct receipt *earlier);
