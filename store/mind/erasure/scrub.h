// What a part of a mind needs to take an erased person out of itself.
#pragma once

#include "store/mind/erasure/identifiers.h"

#define SCRUB_BYTES_A_STEP ((size_t)16 << 10) // of text

// What a text is used as. The less that hangs on it, the less proof it takes.
enum usage {
    USED_AS_NAME,  // of a task, attribute, kind or other entity
    USED_AS_VALUE, // of an attribute, or a sighting's state
    USED_AS_TEXT,  // or as data, a key, a reason, a goal or an NPC's state
    USED_IN_A_LINE,
};

// Says which of one world's terms give them away.
struct screen {
    const struct identifiers *erased;
    const struct terms *terms;
    // If a mind has been read beforehand, all that was found in it, and this erasure's number.
    const struct keymap *findings;
    uint32_t number;
};

// Of a term or a line, by its id.
static inline uint64_t finding_key(uint32_t number, uint64_t id, enum usage usage)
{
    return id << 10 | number << 2 | usage;
}

static inline bool screen_has_found(const struct screen *screen, uint64_t id, enum usage usage)
{
    return keymap_find(screen->findings, finding_key(screen->number, id, usage)) != KEYMAP_ABSENT;
}

// False for term 0. A task counts if any of its levels does.
bool screen_finds(const struct screen *screen, term_id term, enum usage usage);

// Whether only they had that value for that attribute.
bool screen_finds_copy(const struct screen *screen, term_id attr, term_id value);

// How far one erasure has got in a mind. Zero it to start.
struct scrub_place {
    uint32_t part, item;
    bool has_more; // a part sets it to be called again, and keeps its place in `item`
};

// One erasure's work on one mind.
struct scrub {
    struct world *world;
    struct entity *npc;
    struct screen *screen;
    struct scrub_place *place;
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
