// Whom or what a question's words mean to the NPC: "me", "she", "your brother", "the smith", "Tom".
#pragma once

#include "store/language/parse/question.h"
#include "store/language/parse/topic.h"

struct referents {
    struct voice *voice;
    struct question *question;
    struct keymap candidates; // made when first needed
};

enum referent_way {
    BY_NAME,
    BY_PRONOUN,
    BY_RELATION,
    BY_ATTRIBUTE, // "the smith"
    BY_OWNER,     // "Tom's wife", from an attribute of Tom's
    BY_DEED,      // "the thief"
};

struct referent {
    struct topic topic;
    enum referent_way way;
    bool is_stranger; // "me", to an NPC who has never heard of its listener
    term_id owner, attr;
    uint64_t episode;
};

struct referent referent_find(struct referents *referents, struct text words);

// All of whom the NPC believes what the words say: "home mill".
bool referent_find_by_attributes(const struct voice *voice, struct text words,
                                 struct referent *found);
void referents_close(struct referents *referents);

// A belief, or an attribute of the NPC's own.
struct held {
    term_id attr, value;
};

// A buffer of those, for the caller to close.
struct buffer referent_beliefs(const struct voice *voice, term_id subject);
