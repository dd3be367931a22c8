// Where an NPC has seen things, and what it has found them good for: the phantoms of "What Does
// Your Actor Remember?". A sighting is in a short-term field for a few minutes after it was last
// attended to, and in long-term memory all along, so nothing has to be moved when it fades.
#pragma once

#include "store/mind/episodic/discretion.h"
#include "store/mind/mind.h"

// It holds its terms.
struct sighting {
    int64_t t;           // when the object was last seen there, in that state
    int64_t attended_at; // or used, or called to mind
    term_id object, place, state;
    unsigned saliency : 31; // in millionths
    bool recalled : 1;      // its field is memory, and not perception
    uint8_t discretion;     // of what the NPC was doing then
};

// The object has served every task on the path. It holds its terms.
struct use {
    term_id object, task;
    int64_t day;
};

struct sightings {
    struct sighting *items; // of two with one object and one time, the newer is later
    struct use *uses;
    uint32_t count, capacity, use_count, use_capacity;
    int64_t latest;  // of any `t` so far
    bool has_states; // it has ever seen one

    // A routine takes things up in the order in which it first met them, so a search starts here.
    uint32_t last_found, last_use_found;
};

// For reading: an entity without any has empty ones.
const struct sightings *sightings_of(const struct entity *npc);

// For changing. The entity must have been edited.
struct sightings *sightings_edit(struct world *world, struct entity *npc);

static inline bool sighting_is_in_field(const struct sighting *sighting, const struct rules *rules,
                                        int64_t now)
{
    return now - sighting->attended_at < rules->attention_ticks;
}

// The entity's salience, and the activity of those of the NPC's goals that it affords.
millionths sightings_saliency(const struct world *world, const struct entity *npc, term_id object);

// Adds the sighting, or renews the one of that object, place and state.
void sightings_note(struct world *world, struct entity *npc, struct sighting seen);

// What a deed of its own shows the NPC of its objects and its target.
void sightings_note_deed(struct world *world, struct entity *npc, const struct episode *deed,
                         enum discretion discretion);

// For restoring a checkpoint.
void sightings_append(struct world *world, struct sightings *sightings, struct sighting sighting);
void sightings_append_use(struct world *world, struct sightings *sightings, struct use use);
