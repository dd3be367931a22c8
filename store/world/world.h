// A world: a clock, rules, and the entities that it has met. It is a deterministic state machine.
// The same writes give the same answers, whenever the lazy work below happens to run, and whichever
// entities are in memory.
#pragma once

#include "store/names/dictionary.h"
#include "store/rules/rules.h"
#include "store/world/broadcasts.h"
#include "store/world/census.h"
#include "store/world/cold.h"
#include "store/world/eras.h"
#include "store/world/feed.h"
#include "store/world/id_ranges.h"
#include "store/world/profile.h"
#include "store/world/sayings.h"
#include "store/world/senders.h"
#include "store/world/stamps.h"
#include "store/world/standings.h"

struct mind;

// A person, place or thing. Its id stays known until it is erased.
struct entity {
    struct mind *mind;
    struct profile *profile; // NULL until the game describes it
    struct standings *standings;
    struct stamps *stamps;
    struct scrubbing *scrubbing; // NULL unless an erasure is part of the way through it
    uint64_t broadcasts_seen;
    uint64_t saved_broadcasts; // that number in its latest row
    uint64_t saved_checksum;   // of its latest row
    uint64_t row_number;       // of that row on its way to the disk; 0 if it has not been written
    uint64_t visit_mark;
    uint64_t copy_number;   // given by whoever copies it, and 0 again once it may have changed
    uint32_t place;         // in `entities`
    uint32_t midnight_used; // `midnights`, when a call last needed it
    int64_t day;            // the latest morning that its mind has reached
    uint32_t snapshots_seen, renewals_seen;
    uint32_t call_counted; // see world_count_use
    term_id id;
    uint8_t holds; // by scans, which keep it in memory
    bool listed;   // it has a mind or has been described, and was not only mentioned
    bool changed;  // since its latest row
    bool is_whole; // false: only its truth has been read, and `mind` is empty
    bool is_used;  // since the cache last looked
    bool is_fresh; // it has been read, and not yet used
    bool is_leaving;
};

// Of all the entities, cold or not, each on the day that it has reached.
struct totals {
    size_t entities, listed, episodes, facets, sightings;
};

// Goes through the entities in memory, from the last. One that moves meanwhile may come twice.
struct sweep {
    uint32_t left;
    bool covers_all;     // no mind was cold when it began
    uint32_t idle_count; // of those that it has met while none was cold
};

// One consistent view of every entity, each taken just before it next changes.
struct snapshot_pass {
    void (*capture)(void *context, struct world *world, struct entity *entity);
    void (*skip)(void *context,
                 struct text id); // if set, cold ones count too, but not these new ones
    void *context;
    int64_t clock, day;
    uint64_t broadcasts;
    uint32_t number, left;
};

// Every entity is being written afresh, so that no older row is needed. Each first reaches `day`
// and has had so many `broadcasts`, and then loses whatever has been erased.
struct renewal {
    uint32_t number;
    bool is_under_way;
    int64_t day;
    uint64_t broadcasts;
    int64_t base;              // the first generation of the new rows
    struct erasures *erasures; // or NULL

    // What the nights up to `day` read, although it has gone.
    struct census census;
    struct sorted_map departed; // of `struct departed`
};

struct departed {
    struct map_key id;
    struct standings *standings;
};

// The writes that the disk has not yet taken. See engine/journal.h.
struct journal {
    struct pieces earlier; // what comes before `pending`, if that has a large record
    struct buffer pending;
    struct dictionary dictionary;
    bool started; // false: the next record begins a new dictionary
    int64_t last_seq;
};

static inline size_t journal_size(const struct journal *journal)
{
    return journal->earlier.size + journal->pending.size;
}

struct world {
    struct heap heap;
    struct terms terms;
    struct sayings sayings;
    struct rules *rules;
    int64_t clock, today;
    bool has_time;             // it has accepted a `t`
    bool has_undated_memories; // from before that
    bool exists;               // it has accepted a write
    uint64_t last_episode_id;
    struct imported_id_ranges imported_ids;

    struct entity_ref {
        struct entity *entity;
    } * entities; // those in memory, in no order that may affect a result
    uint32_t entity_count, entity_capacity, whole_count;
    uint32_t changed_count; // about how many have changed since the last checkpoint began
    size_t changed_bytes;   // theirs, at their first change
    uint64_t effort_spent;  // since then, on work that the journal's size does not show
    struct totals totals;
    struct census census;
    bool has_old_census; // much of it is kept only for the nights of cold minds
    struct eras eras;
    struct broadcasts broadcasts;
    uint8_t *has_prestige; // see truth_prestige

    struct cold cold;
    struct sweep sweep;
    uint32_t midnights; // crossed since it was read; a skip counts as one
    struct snapshot_pass snapshot;
    struct renewal renewal;
    struct survey *survey;       // for erasures that have not yet taken effect, or NULL
    struct full_pass *full_pass; // or NULL
    struct probe *probe;         // or NULL
    struct mingling *mingling;   // or NULL
    uint64_t minglings_ended;
    bool may_shrink; // an entity has left memory since world_shrink last tried
    uint64_t visit_mark;
    struct feed feed; // of the write under way

    // These say how writes arrive, not what is remembered, so they are not in the digest.
    int64_t timeline;
    bool write_waiting; // a write is waiting for the queries under way to end
    struct senders senders;
    struct journal journal;
};

// Whether an episode can have that id.
static inline bool world_has_numbered(const struct world *world, uint64_t id)
{
    return id <= world->last_episode_id || id_is_hashed(id) || id_is_of_a_question(id) ||
           id_ranges_hold(&world->imported_ids, id);
}

static inline bool world_has_cold_minds(const struct world *world)
{
    return world->whole_count < world->totals.entities;
}

// Whether every mind, cold or not, is up to date.
static inline bool world_is_current(const struct world *world)
{
    return world->eras.first_day == world->today && world->broadcasts.count == 0 &&
           !world->renewal.is_under_way;
}

// NULL if the id is no entity's. It may read the disk, which changes nothing that a world
// remembers. Visit the entity before reading its mind.
static inline struct entity *world_entity(const struct world *world, term_id id)
{
    if (!id)
        return NULL;
    const struct term *term = terms_get(&world->terms, id);
    struct entity *entity = term->owner;
    bool is_certain =
        entity ? !world->renewal.is_under_way
               : world->entity_count == world->totals.entities || (term->marks & MARK_NO_ENTITY);
    return is_certain ? entity : cold_look_up((struct world *)world, id, false);
}

struct entity *world_find(const struct world *world, struct text id);

// Before a call, so that it is not blamed for what earlier work could not read.
static inline void cold_forget_failure(struct world *world)
{
    terms_replace(&world->terms, &world->cold.failed, 0);
}

// The entity whose id a label spells, such as a home.
struct entity *world_entity_spelt(const struct world *world, term_id label);

// The disk has none. A label that spells the id keeps this, as the id itself may soon be freed.
void world_note_no_entity(struct world *world, term_id id);

static inline void world_note_name(struct world *world, term_id name)
{
    if (name && !(terms_get(&world->terms, name)->marks & MARK_NAMED))
        cold_add_name(world, name);
}

// For mind.h, which owns the entity's memory. They leave the totals alone.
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

// Every mind has reached that morning, so what only earlier nights read can go.
void world_forget_nights_until(struct world *world, int64_t day);

// The display name if there is one, else the id.
struct text world_name_of(const struct world *world, term_id id);

// Whether a night, a broadcast, a snapshot or a renewal has still to reach it. See
// engine/catch_up.h.
static inline bool world_has_left_behind(const struct world *world, const struct entity *entity)
{
    return entity->day != world->today || entity->snapshots_seen != world->snapshot.number ||
           entity->renewals_seen != world->renewal.number ||
           entity->broadcasts_seen != world->broadcasts.end;
}

// For what minds learn once the write that taught them has been answered.
static inline struct feed world_late_feed(const struct world *world)
{
    return (struct feed){.learned = world->cold.source ? world->cold.source->learned : NULL,
                         .context = world->cold.keeper};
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
    return world->sweep.left == 0;
}

// Whether a snapshot, a renewal or another world may follow.
static inline bool world_is_settled(const struct world *world)
{
    return !world->snapshot.capture && !world->renewal.is_under_way && !world->survey &&
           !world->mingling;
}
