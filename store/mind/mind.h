// All that one NPC remembers, as the parts that parts.def lists. Each function here takes every
// part through one of the steps in parts.h.
#pragma once

#include "store/base/fault.h"
#include "store/mind/episodic/history.h"
#include "store/world/world.h"

struct codec;
struct scrub;

struct mind {
#define PART(tag, name, type) type name;
#include "store/mind/parts.def"
#undef PART
};

// Adds one that has nothing, and is not yet in the totals.
struct entity *entity_new(struct world *world, term_id id);

// Finds the entity, or adds it with an empty mind.
struct entity *entity_meet(struct world *world, term_id id);

// The same, for an entity that is about to change. It must have been visited, unless it is new.
struct entity *entity_edit(struct world *world, term_id id);

// Notes that one which has been visited is about to change, and leaves it unlisted if it is.
void entity_touch(struct world *world, struct entity *entity);

// At its first change since its latest row.
void entity_count_as_changed(struct world *world, const struct entity *entity);

static inline void entity_note_change(struct entity *entity)
{
    entity->changed = true;
    entity->copy_number = 0;
}

// Takes it out of memory, but not out of the totals or the census.
void entity_unload(struct world *world, struct entity *entity);

// For when the whole world goes: it does not release the terms.
void entity_free(struct world *world, struct entity *entity);

// It has no id and an empty mind, and is only for reading.
extern const struct entity entity_nobody;

// With its profile.
size_t entity_bytes(const struct entity *entity);

// A group's roster is no mind.
bool mind_exists(const struct entity *npc);

// Deletes the mind, and gives back every name that it held.
void mind_clear(struct world *world, struct entity *npc);

// Frees one that could not be read to its end. What it held cannot be told, so that is not
// released.
void mind_abandon(struct world *world, struct entity *npc);

void mind_code(struct codec *codec, struct world *world, struct entity *npc);

// Each term that it holds, once. The caller closes the set.
struct keymap mind_terms(struct world *world, struct entity *npc);

// One mind's night, or many nights taken as one.
struct night_pass {
    struct world *world;
    struct entity *npc;
    const struct rules *rules;
    int64_t morning; // the day on which it ends
    int64_t nights;
};

// Returns whether the next night must be taken alone.
bool mind_night(const struct night_pass *night);

// Takes somebody who is erased out of the next part, or some of it. True while there is more. It
// has no effect on a mind that holds nothing of them.
bool mind_erase_some(const struct scrub *scrub);

// These two fit a mind to another world. They are done in a scratch world that holds nobody else.
struct renaming {
    struct world *world;
    struct entity *npc;
    const struct buffer *plan; // for renumbering_find
    term_id new_id;            // of the NPC. Only its mentions inside groups need replacing
};

struct shift {
    struct world *world;
    struct entity *npc;
    int64_t days, ticks;
    int64_t clock; // of the new world
};

void mind_rename(const struct renaming *renaming);
void mind_move(const struct shift *shift);

// Two ids have turned out to be one character.
struct merger {
    struct world *world;
    struct entity *npc; // whose mind is changed; it may be `into`
    term_id id, into;
};

// Makes `*holder`, which keeps a reference, name the one in place of the other.
static inline void merger_replace(const struct merger *merger, term_id *holder)
{
    if (*holder == merger->id)
        terms_replace(&merger->world->terms, holder, merger->into);
}

// The same for a field that keeps none.
static inline term_id merged_id(const struct merger *merger, term_id id)
{
    return id == merger->id ? merger->into : id;
}

void mind_merge(const struct merger *merger);

// The NPC is `into`, and takes in the mind of `id` first.
void mind_absorb(const struct merger *merger, struct entity *other);

// NULL, or an invariant that does not hold.
const char *mind_check(const struct world *world, const struct entity *npc);
