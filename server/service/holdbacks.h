// Clients whose write was turned away for now. Their later writes must not overtake it.
//
// The table has a fixed size, because it is needed exactly when memory has run out. It is not
// saved: after a restart a client resends from its `last_seq` anyway.
#pragma once

#include "common/text.h"
#include "proto/errors.h"

#include <stdint.h>

#define HOLDBACK_SETS 2048
#define HOLDBACKS_A_SET 16

struct holdback {
    uint64_t key; // a hash of the world and the client; 0 for a free place
    uint64_t age; // a full set gives up its oldest
    int64_t seq;
    enum rpc_code reason;
};

// Zero it to start.
struct holdbacks {
    uint64_t seed;
    uint64_t added;
    size_t count;
    struct holdback sets[HOLDBACK_SETS][HOLDBACKS_A_SET];
};

struct holdback *holdbacks_find(struct holdbacks *table, struct text world, struct text client);

// Keeps the lower `seq` if the client is held back already.
void holdbacks_add(struct holdbacks *table, struct text world, struct text client, int64_t seq,
                   enum rpc_code reason);
void holdbacks_remove(struct holdbacks *table, struct holdback *holdback);
