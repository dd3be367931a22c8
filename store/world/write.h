// Every change to a world is a write: checked, then journalled, then applied. A replay only
// applies.
#pragma once

#include "store/belief/edits.h"
#include "store/belief/observation.h"
#include "store/belief/relations.h"
#include "store/belief/talk.h"
#include "store/episodic/attention.h"
#include "store/episodic/context.h"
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
    WRITE_RELATE,
    WRITE_OBSERVE,
    WRITE_TELL,
    WRITE_CONVERSE,
    WRITE_IMPLANT,
    WRITE_FORGET,
    WRITE_CONTEXT,
    WRITE_SEE,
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
        struct deed deed; // the largest, so that naming only `kind` zeroes all the others
        term_id actor;    // of a stop
        struct profile_change change;
        struct rules *rules;
        struct relation_change relation;
        struct observation observation;
        struct talk talk;
        struct implant implant;
        struct erasure erasure;
        struct context_change context;
        struct look look;
    };
    uint64_t result; // a deed's id, or how much was forgotten
};

enum verdict {
    VERDICT_ACCEPT,
    VERDICT_REFUSE,
    VERDICT_WAIT, // submit it again once the sweep has moved on
};

// Unless it is accepted, nothing changes.
enum verdict write_submit(struct world *world, struct write *write, struct fault *fault);

void write_apply(struct world *world, struct write *write);

_Static_assert(offsetof(struct write, result) - offsetof(struct write, deed) == sizeof(struct deed),
               "a deed must fill the union");
