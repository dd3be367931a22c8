// Keeps a stored world's cold entities for it: reads them when they are wanted, and writes them
// before they leave memory. See world/cold.h for the world's side.
#pragma once

#include "store/disk/reader.h"
#include "store/disk/stored_world.h"

// What all of a store's worlds share.
struct cache {
    struct reader *on_the_loop, *off_the_loop;
    struct cold_counts counts;
    size_t max_bytes;     // of all the worlds, above which entities leave
    size_t leaving_bytes; // of those that will, once their rows are on disk
    bool ignores_backlog; // a replay must go on, even if the disk will not

    // Told of what goes to world_late_feed, if it is set.
    void (*on_learned)(void *context, struct stored_world *stored,
                       const struct learned_event *event);
    void *listener;

    struct reading_list list;
    bool is_reading; // that list
    uint64_t lists_read;
};

// For each world that the stored world is given.
void cache_attach(struct stored_world *stored);
void cache_detach(struct stored_world *stored);

// Fills the cache's list with what the world wants. False if that is nothing.
bool cache_take_wants(struct stored_world *stored);
void cache_deliver(struct stored_world *stored);

// What `lists_read` will be, at the least, once all that the world now wants has been read.
uint64_t cache_last_list_for(const struct stored_world *stored);

bool cache_has_room(const struct stored_world *stored);

// Takes an entity a step towards leaving memory. False if it has more nights to take first.
bool cache_evict(struct stored_world *stored, struct entity *entity);

// Lets one go whose row has reached the disk. False if there is none.
bool cache_work(struct stored_world *stored);
