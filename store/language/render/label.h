// Reads a task's name as English: `HealTooth`, "take shower" and "preparing the coffee".
#pragma once

#include "store/english/verbs.h"
#include "store/language/render/names.h"

struct label {
    struct words words;      // with the articles that it lacked, and each verb as its base
    bool is_verb[WORDS_MAX]; // those that change together: "wake up and wash"
    size_t verb;             // the first of them
    bool reclines;           // "lie" is what one does in a bed
};

// False if it is not known for English that can follow a subject.
bool label_read(struct voice *voice, const char *text, struct label *label);

// The same for a studio's phrase, which is never shortened, and must start with a verb.
bool label_read_phrase(struct voice *voice, const char *text, struct label *label);

// In a deed of the NPC's, "make her bed" is "make my bed", and in the listener's "make your bed".
void label_adopt_pronouns(struct voice *voice, struct label *label, term_id actor);

const char *label_say(struct voice *voice, const struct label *label, enum form form,
                      enum agreement agreement);
struct predicate label_predicate(struct voice *voice, const struct label *label,
                                 enum agreement agreement);

static inline const char *label_verb(const struct label *label)
{
    return label->words.at[label->verb];
}

// Whether it has one of these words, in any case.
bool label_has(const struct label *label, const char *words);
