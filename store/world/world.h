// A world: a clock, rules, and the entities that it has met. It is a deterministic state machine.
// The same writes give the same answers, whenever the lazy work below happens to run.
#pragma once

#include "store/names/dictionary.h"
#include "store/rules/rules.h"
#include "store/world/census.h"
#include "store/world/feed.h"
#include "store/world/id_ranges.h"
#include "store/world/profile.h"
#include "store/world/senders.h"

struct identifiers;
struct mind;

// A person, place or thing. Its id stays known until it is erased.
struct entity {
    struct mind *mind;
    struct profile *profile; // NULL until the game describes it
    uint64_t saved_checksum; // of its row in the last checkpoint
    uint64_t visit_mark;
    uint32_t nights_seen, snapshots_seen;
    term_id id;
    bool listed;  // it has a mind or has been described, and was not only mentioned
    bool changed; // since the last checkpoint
};

struct world;
typedef void entity_capture(void *context, struct world *world, struct entity *entity);

// The latest crossing of one midnight or many. All that it reads is fixed at the crossing.
// An erasure spreads in the same way, as a night in which no time passes.
struct night {
    struct rules *rules;
    int64_t from_day, to_day;
    struct identifiers *erased; // until the sweep is through
    uint32_t number, entities_left;
};

struct snapshot_pass {
    entity_capture *capture;
    void *context;
    int64_t clock;
    uint32_t number, entities_left;
};

// The writes that the disk has not yet taken. See engine/journal.h.
struct journal {
    struct buffer pending;
    struct dictionary dictionary;
    bool started; // false: the next record begins a new dictionary
    int64_t last_seq;
};

struct world {
    struct heap heap;
    struct terms terms;
    struct rules *rules;
    int64_t clock, today;
    bool has_time; // it has accepted a `t`
    bool exists;   // it has accepted a write
    uint64_t last_episode_id;
    struct imported_id_ranges imported_ids;

    struct entity_ref {
        struct entity *entity;
    } * entities; // in no order that may affect a result
    uint32_t entity_count, entity_capacity;
    size_t listed_count, episode_count, facet_count, sighting_count;
    struct census census;
    struct buffer has_prestige; // see truth_prestige

    struct night night;
    struct snapshot_pass snapshot;
    uint32_t next_to_visit;
    uint64_t visit_mark;
    struct feed feed; // of the write under way

    // These say how writes arrive, not what is remembered, so they are not in the digest.
    int64_t timeline;
    bool write_waiting; // a write is waiting for the queries under way to end
    struct senders senders;
    struct journal journal;
    struct buffer erasure_record; // what a purge needs of the latest erasure, for the disk to take
};

// Whether an episode can have that id.
static inline bool world_has_numbered(const struct world *world, uint64_t id)
{
    return id <= world->last_episode_id || id_ranges_hold(&world->imported_ids, id);
}

// NULL if the id is no entity's. The entity may be behind: visit it before reading its mind.
static inline struct entity *world_entity(const struct world *world, term_id id)
{
    return id ? terms_get(&world->terms, id)->owner : NULL;
}

struct entity *world_find(const struct world *world, struct text id);

// For entity_meet and entity_remove, which own the entity's memory.
void world_add(struct world *world, struct entity *entity, term_id id);
void world_take_out(struct world *world, struct entity *entity);

// The rules that an entity's mind follows: `rules`, or its archetype's version of them.
const struct rules *world_archetype_rules(const struct world *world, const struct rules *rules,
                                          const struct entity *entity);

static inline const struct rules *world_rules_of(const struct world *world,
                                                 const struct entity *entity)
{
    return world->rules->archetypes.count > 0 ? world_archetype_rules(world, world->rules, entity)
                                              : world->rules;
}

// The display name if there is one, else the id.
struct text world_name_of(const struct world *world, term_id id);

// Whether a night or a snapshot has still to reach it. See engine/sweep.h.
static inline bool world_has_left_behind(const struct world *world, const struct entity *entity)
{
    return entity->snapshots_seen != world->snapshot.number ||
           entity->nights_seen != world->night.number;
}

// For going through a list in which somebody may be named twice: each is marked only once.
static inline void world_new_visit_mark(struct world *world)
{
    world->visit_mark++;
}

static inline bool world_mark_visited(const struct world *world, struct entity *entity)
{
    bool first = entity->visit_mark != world->visit_mark;
    entity->visit_mark = world->visit_mark;
    return first;
}

static inline bool world_is_swept(const struct world *world)
{
    return world->night.entities_left == 0;
}

static inline bool world_is_settled(const struct world *world)
{
    return world_is_swept(world) && world->snapshot.entities_left == 0;
}
