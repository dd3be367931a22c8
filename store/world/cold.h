// A world's way to the entities that are only on disk, which are called cold.
//
// A call first asks for those that it names, and waits while they are read off the loop. Anything
// else that is looked up is read at once, so no result can depend on what was in memory.
#pragma once

#include "store/base/fault.h"
#include "store/names/terms.h"

#include <sys/queue.h>

struct entity;
struct learned_event;
struct world;

// In an id's `marks`.
enum cold_mark {
    MARK_NO_ENTITY = 1 << 0,  // the disk has none
    MARK_NAMED = 1 << 1,      // see cold_note_name. A key may have this one too
    MARK_WANTED = 1 << 2,     // a read is on its way
    MARK_DAMAGED = 1 << 3,    // its row fails its checks
    MARK_UNREADABLE = 1 << 4, // the disk would not give its row
    MARK_PINNED_NOW = 1 << 5,
    MARK_PINNED_BEFORE = 1 << 6,
};

#define MARKS_OF_FAILURE (MARK_DAMAGED | MARK_UNREADABLE)
#define MARKS_OF_PINS (MARK_PINNED_NOW | MARK_PINNED_BEFORE)

// What whoever keeps the rows does for a world. Each is given `cold.keeper`.
struct cold_source {
    void (*read)(void *keeper, term_id id, bool whole); // blocks, and admits it or marks the id
    void (*evict)(void *keeper, struct entity *entity); // now, or once its row has been written
    void (*blank)(void *keeper, struct text id);        // writes an empty row for a damaged one
    bool (*has_room)(void *keeper);                     // for another row on the way to the disk
    void (*note_name)(void *keeper, uint64_t hash, bool is_named);
    bool (*has_name)(void *keeper, uint64_t hash);
    void (*finish_renewing)(struct world *world, struct entity *entity);
    void (*learned)(void *keeper, const struct learned_event *event);
};

struct cold_want {
    term_id id; // pinned
    bool whole;
};

struct cold_counts {
    uint64_t hits, misses;
    uint32_t call; // the number of the one that is being served
};

struct cold {
    const struct cold_source *source; // NULL in a scratch world
    void *keeper;
    struct cold_counts *counts; // the keeper's
    size_t spare_bytes;         // a world that is smaller keeps the minds that a scan has read
    struct buffer wants;        // of `struct cold_want`, for the keeper to take
    struct buffer pinned;       // of held ids, which stay in memory for a call that is waiting
    term_id awaited;            // held: somebody whose nights a call is waiting for
    LIST_HEAD(, scan) scans;
    uint64_t scan_count;

    bool defers;           // a look-up only notes a want, so the caller's result is to be dropped
    bool has_deferred;     // one has
    bool replaces_damaged; // a damaged mind is read as an empty one
    bool is_waking;        // a mind is taking its nights
    term_id failed;        // held: an id that could not be read since the last cold_check
};

void cold_close(struct cold *cold);

// The slow half of world_entity, and the same for a whole mind.
struct entity *cold_look_up(struct world *world, term_id id, bool whole);

// Reads the id's mind at once, or else makes an empty one in place of its damaged row.
void cold_replace_if_damaged(struct world *world, term_id id);

// Whether nothing more needs to be read of the id. If something does, it is asked for.
bool cold_request(struct world *world, term_id id, bool whole);

// Keeps it in memory until the pins have aged twice.
void cold_pin(struct world *world, term_id id);
void cold_age_pins(struct world *world);

// False if a look-up has failed since the last call.
bool cold_check(struct world *world, struct fault *fault);
bool cold_explain(struct text id, bool is_damaged, struct fault *fault); // returns false

// Places, objects and keys have no rows, so the keeper lists those that a write has ever named.
uint64_t cold_name_hash(enum term_kind kind, struct text text);
void cold_add_name(struct world *world, term_id name);
void cold_remove_name(struct world *world, struct text id);
bool cold_has_name(struct world *world, term_id name);
