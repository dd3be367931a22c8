// What a part of a mind needs to take an erased person out of itself.
#pragma once

#include "store/mind/erasure/identifiers.h"

// Says which of one world's terms give them away. It reads each only once, and keeps those that it
// has read on loan.
struct screen {
    const struct identifiers *erased;
    struct terms *terms;
    struct keymap read;
    struct buffer findings; // a byte for each of those
};

struct screen screen_open(const struct identifiers *erased, struct terms *terms);
void screen_close(struct screen *screen);

// What a term is used as. The less that hangs on it, the less proof it takes.
enum usage {
    USED_AS_NAME,  // of a task, attribute, kind or other entity
    USED_AS_VALUE, // of an attribute, or a sighting's state
    USED_AS_TEXT,  // or as data, a key, a reason, a goal or an NPC's state
};

// False for term 0. A task counts if any of its levels does.
bool screen_finds(struct screen *screen, term_id term, enum usage usage);

// Whether only they had that value for that attribute.
bool screen_finds_copy(const struct screen *screen, term_id attr, term_id value);

// Takes what would give them away out of the census.
void scrub_census(struct world *world, const struct identifiers *erased);

// One erasure's work on one mind.
struct scrub {
    struct world *world;
    struct entity *npc;
    struct screen *screen;
    term_id id;      // of the erased
    term_id someone; // stands for them where a field must name somebody
};

// Whether it was `from`. It touches no references.
static inline bool scrub_replace(term_id *field, term_id from, term_id to)
{
    if (*field != from)
        return false;
    *field = to;
    return true;
}

// screen_finds, for USED_AS_NAME and USED_AS_VALUE.
bool scrub_drops_name(term_id name, void *screen);
bool scrub_drops_value(term_id value, void *screen);

// The same path, with a stand-in for each level that names them. It is on loan.
term_id scrubbed_task(const struct scrub *scrub, term_id task);
