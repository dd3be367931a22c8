// What would identify somebody who is being erased: their id, their names, and the values that
// were true of nobody else. It holds no terms, so one set serves a living world and its saves.
#pragma once

#include "store/base/keymap.h"
#include "store/mind/erasure/aliases.h"
#include "store/mind/mind.h"

#define ANY_ATTRIBUTE ((struct text){"", 0})
#define NAME_ATTRIBUTE_COUNT 11

// Those whose values are names.
extern const char *const name_attributes[NAME_ATTRIBUTE_COUNT];

// Saved with an erasure that is still to be purged.
enum value_flag {
    VALUE_THEIRS = 1 << 0,
    VALUE_SHARED = 1 << 1,
};

struct identifiers {
    struct buffer id;
    struct aliases aliases;
    struct keymap values; // the hash of each value alone, and of each with its attribute
    struct buffer flags;  // a byte for each of those
};

struct identifiers *identifiers_new(struct text id);
void identifiers_free(struct identifiers *identifiers);
uint64_t identifiers_hash(struct text attr, struct text value);
void identifiers_mark(struct identifiers *identifiers, uint64_t hash, unsigned flags);

// Finds what the entity shows to be theirs.
void identifiers_gather(struct identifiers *identifiers, const struct world *world,
                        const struct entity *entity);

// Once all is gathered, these note what another entity has: its id, name, kind or value; a value
// that it used to have; and the name of a group.
typedef void sparer(struct identifiers *identifiers, struct text attr, struct text value);
sparer identifiers_spare_value, identifiers_spare_former, identifiers_spare_word;

// Whether the value gives them away, whatever it is said of.
bool identifiers_have_value(const struct identifiers *identifiers, struct text value,
                            enum alias_search search);

// Whether only they had that value of that attribute, so that a lie or a lapse took it from them.
bool identifiers_have_attribute(const struct identifiers *identifiers, struct text attr,
                                struct text value);

// Whether the candidate goes back to something seen or implanted, and not to a lie or a lapse.
struct facet;
bool candidate_is_grounded(const struct facet *facet, unsigned candidate);

// Whether the entity has that display name or name attribute, or that id in another letter case.
bool entity_goes_by(const struct world *world, const struct entity *entity, struct text name);
