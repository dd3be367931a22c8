// Reading a mind's episodes. Nothing here changes what is remembered. The entity must be visited.
#pragma once

#include "store/base/shortlist.h"
#include "store/mind/mind.h"

// An instant takes up its tick, and an open episode reaches the clock.
bool episode_is_within(const struct world *world, const struct episode *episode,
                       const struct period *period);

// A place in the order of recall: by start, then by id, which is arrival with parents first.
struct recall_position {
    int64_t start;
    uint64_t id;
};

struct recall_query {
    struct period period;
    int64_t depth;            // 0 for all
    struct text about, actor; // no data for any
    unsigned vias;            // a bit for each enum via; 0 for all
    struct recall_position after;
    size_t limit;
    struct text target, place, key; // no data for any
    bool latest_first;
    bool with_lines; // see line_as_episode
    uint64_t id;     // 0 for any
};

#define RECALL_FROM_THE_START ((struct recall_position){.start = INT64_MIN})

// Its episodes borrow the mind's terms, so use it before the next write.
struct recollection {
    const struct episode *episodes;
    size_t count;
    bool more;
    struct shortlist storage;
};

struct recollection recall_episodes(const struct world *world, const struct entity *entity,
                                    const struct recall_query *query);
void recollection_close(struct recollection *recollection);

// Whether the id did it, or had any other part in it.
bool recall_is_about(const struct terms *terms, const struct episode *episode, term_id self,
                     term_id id);

bool recall_by_key(const struct world *world, const struct entity *entity, struct text key,
                   struct episode *found);

// The latest episode whose path ends in these names. The NPC's own come before those it saw.
bool recall_latest_task(const struct world *world, const struct entity *entity,
                        const struct text *names, size_t name_count, struct episode *found);

#define RECALL_MAX_REASONS (2 * TASK_MAX_LEVELS)

// The episode's `why`, then each parent's task and `why`, as labels. Returns how many.
size_t recall_reasons(const struct world *world, const struct entity *entity,
                      const struct episode *episode, term_id reasons[RECALL_MAX_REASONS]);

// The episodes that show when the NPC had to do with a task or an id, the latest first. Of a parent
// and its child, only the one that says it most exactly is given.
struct recollection recall_times(const struct world *world, const struct entity *entity,
                                 struct text about, size_t limit);

// A short-term field of tasks: the NPC's own, or those that it has just seen. Of more than `limit`,
// the latest are given.
struct recollection recall_field(const struct world *world, const struct entity *entity,
                                 enum via via, size_t limit);
