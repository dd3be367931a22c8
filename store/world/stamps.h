// When each thing that the game has stated of an entity was last stated, so that a write which
// arrives late cannot undo a newer one. A stamp has only a hash of what it is for.
#pragma once

#include "store/world/profile.h"

// Beyond so many, the oldest go.
#define STAMPS_MAX 1024

// Saved in checkpoints, within the hashes.
enum stamped {
    STAMPED_NAME,
    STAMPED_KIND,
    STAMPED_ARCHETYPE,
    STAMPED_AFFORDS,
    STAMPED_GROUPS,
    STAMPED_DEAD,
    STAMPED_ATTRIBUTE,
    STAMPED_RELATION_KIND,
    STAMPED_AFFINITY,
    STAMPED_ROMANCE,
    STAMPED_IMPLANT,
    STAMPED_TRAITS, // and one more for each further trait
};

// NULL stands for none.
struct stamps {
    uint32_t count;
    struct __attribute__((packed)) stamp {
        uint32_t key;
        int64_t t;
    } items[]; // by key
};

// One write's view of one entity's stamps.
struct stamping {
    struct terms *terms;
    struct stamps **stamps;
    int64_t t;
};

// False if that has been stated at a later time. Otherwise it is stamped. The terms may be 0.
bool stamps_admit(const struct stamping *stamping, enum stamped what, term_id first,
                  term_id second);

// Takes out of the change all that has been stated at a later time.
void stamps_filter(const struct stamping *stamping, struct profile_change *change);

// The same for attributes, in place. Gives how many are left.
uint32_t stamps_filter_attributes(const struct stamping *stamping, enum stamped what,
                                  term_id subject, struct attribute *items, uint32_t count);

// For reading a row, in order of key.
struct stamps *stamps_append(struct stamps *stamps, struct heap *heap, struct stamp stamp);
