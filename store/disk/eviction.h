// Chooses which entities leave memory when the worlds outgrow the cache. It goes round them all,
// and takes those that no call has used since it last came by.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct store;

// Zero it to start.
struct eviction {
    uint32_t world, left; // where it has come to
    unsigned idle_rounds; // since one last left, or anything changed that might let one
    bool is_stuck;        // none has left since rounds were last made in vain
    bool has_met_any;     // in the round under way
    size_t fixed_bytes;   // of the worlds, if the last round found no entity in memory, or else 0
};

// False if there is no need, or nothing can go until the disk or a waiting call has moved on.
bool eviction_work(struct store *store);

// Whether the worlds will shrink, if the caller waits.
bool eviction_is_making_room(const struct store *store);

static inline void eviction_note_departure(struct eviction *eviction)
{
    eviction->idle_rounds = 0;
    eviction->is_stuck = false;
}

// Something has changed that may let an entity go.
void eviction_look_again(struct store *store);
