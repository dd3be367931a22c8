// Every change to a world is a write: checked, then journalled, then applied. A replay only
// applies.
#pragma once

#include "store/engine/announcing.h"
#include "store/engine/merging.h"
#include "store/engine/mingling.h"
#include "store/engine/moving.h"
#include "store/engine/sweep.h"
#include "store/mind/belief/edits.h"
#include "store/mind/belief/observation.h"
#include "store/mind/belief/questioning.h"
#include "store/mind/belief/relations.h"
#include "store/mind/belief/talk.h"
#include "store/mind/context/context.h"
#include "store/mind/episodic/deeds.h"
#include "store/mind/sightings/attention.h"
#include "store/mind/speech/pinning.h"
#include "store/mind/speech/speaking.h"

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
    WRITE_FILE_RULES, // as WRITE_RULES, but it does not make a world
    WRITE_RETIRE,
    WRITE_IMPORT,
    // The world ops. Each ends its batch, and the journal's keeper has a part to play in it.
    WRITE_ERASE,
    WRITE_SAVE,
    WRITE_UNSAVE,
    WRITE_LOAD,
    WRITE_DROP,
    WRITE_SCRUB, // the erasures before it have been surveyed, and take effect
    // These are not world ops, and nor are any new kinds, which go at the end.
    WRITE_ANNOUNCE,
    WRITE_MINGLE,
    WRITE_RETRACT, // a `forget` in every mind
    WRITE_MERGE,
    WRITE_INQUIRE,
    WRITE_SAY,
    WRITE_PIN,
    WRITE_KIND_COUNT,
};

static inline bool write_is_world_op(enum write_kind kind)
{
    return kind >= WRITE_ERASE && kind <= WRITE_SCRUB;
}

struct retraction {
    uint64_t *episodes;
    uint32_t count;
};

// It borrows its terms, arrays and rules. Applying it may take items out of the arrays.
struct write {
    enum write_kind kind;
    bool timed; // false: `t` is the clock
    int64_t t;
    term_id client; // 0 if the write is not numbered
    int64_t seq;
    int64_t known_clock; // its sender has seen the clock this far, so no `t` up to it is a jump
    union {
        struct deed deed; // the largest, so that naming only `kind` zeroes all the others
        term_id actor;    // of a stop or a retirement
        bool forced;      // of an advance; only its check reads it, so it is not journalled
        struct profile_change change;
        struct rules *rules;
        struct relation_change relation;
        struct observation observation;
        struct talk talk;
        struct questioning questioning;
        struct implant implant;
        struct wipe wipe;
        struct context_change context;
        struct look look;
        struct arrival arrival;
        struct announcing announcing;
        struct crowd crowd;
        struct retraction retraction;
        struct merging merging;
        struct speaking speaking;
        struct pinning pinning;
        struct text name; // of a world op: a save's, or the id to erase
    };
    uint64_t result; // a deed's id, a count, or whether a mind arrived
};

enum verdict {
    VERDICT_ACCEPT,
    VERDICT_REFUSE,
    VERDICT_WAIT, // submit it again once the world or the disk has moved on
};

// Unless it is accepted, nothing changes, except that the clock goes ahead of a write whose minds
// have many nights to take.
enum verdict write_submit(struct world *world, struct write *write, struct fault *fault);

// False if a mind that it changes cannot be read, which write_submit has ruled out.
bool write_apply(struct world *world, struct write *write);

_Static_assert(offsetof(struct write, result) - offsetof(struct write, deed) == sizeof(struct deed),
               "a deed must fill the union");
