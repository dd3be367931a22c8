// One deed and its details as what follows a subject: "stole a seed cake from Marta at the bakery".
#pragma once

#include "store/language/render/voice.h"

// Whatever is 0 is left unsaid.
struct deed_sketch {
    term_id task, during; // names, not paths
    term_id actor, target, place, why;
    struct term_list companions;
    term_id teller; // who has just been named, and so can be "her"
    struct objects objects;
    term_id object_in_focus; // is mentioned even if its part in the deed is unclear
    bool omits_place;        // unless the verb needs it
    bool objects_vary;       // they are those of many deeds
    bool is_minor;           // as an everyday step is, so that only its tools are worth adding
    bool is_misdeed;
    bool is_caught_lie; // its objects are whom it was about
    bool is_habit;      // stands for many deeds, whose targets and objects differ
    const char *often;
};

// All that the NPC remembers of it, but its reason.
struct deed_sketch sketch_of(const struct voice *voice, const struct episode *episode);

struct predicate clause_of(struct voice *voice, const struct deed_sketch *sketch);

// Of a task of the NPC's own, without details.
struct predicate clause_of_task(struct voice *voice, term_id task);

// "out of hunger", "to find supper".
const char *clause_of_reason(struct voice *voice, term_id why);

// Whether the name can be told as a deed, and need not be quoted.
bool clause_can_inflect(struct voice *voice, term_id task);

// Says how the NPC knows: "I saw Wren steal a cake", "Marta told me that Wren stole a cake".
const char *clause_as_known(struct voice *voice, const struct episode *episode, const char *when,
                            struct predicate predicate);

// Who told the NPC of it, or 0.
term_id clause_teller(const struct voice *voice, const struct episode *episode);
