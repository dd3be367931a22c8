// Every change to a world is a write: checked, then journalled, then applied. A replay only
// applies.
#pragma once

#include "store/episodic/deeds.h"
#include "store/world/world.h"

// Saved in journals: append only.
enum write_kind {
    WRITE_NOTHING, // a refused write, which still uses up its `seq`
    WRITE_DO,
    WRITE_BEGIN,
    WRITE_STOP,
    WRITE_ENTITY,
    WRITE_ADVANCE,
    WRITE_RULES,
    WRITE_KIND_COUNT,
};

// It borrows its terms, arrays and rules.
struct write {
    enum write_kind kind;
    bool timed; // false: `t` is the clock
    int64_t t;
    term_id client; // 0 if the write is not numbered
    int64_t seq;
    union {
        struct deed deed;
        term_id actor; // of a stop
        struct profile_change change;
        struct rules *rules;
    };
    uint64_t episode_id; // the result of a deed
};

enum verdict {
    VERDICT_ACCEPT,
    VERDICT_REFUSE,
    VERDICT_WAIT, // submit it again once the world is swept
};

// Unless it is accepted, nothing changes.
enum verdict write_submit(struct world *world, struct write *write, struct fault *fault);

void write_apply(struct world *world, struct write *write);
