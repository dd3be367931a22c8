// People, things and places as a sentence has them: display names in place of ids, and articles.
#pragma once

#include "store/english/english.h"
#include "store/language/render/voice.h"

#define WORDS_MAX 80

// A name split into words. `HealTooth` and `heal_tooth` are both "heal" and "tooth".
struct words {
    const char *at[WORDS_MAX];
    size_t count;
    bool is_prose; // it had spaces, so its capitals mean something
};

struct words words_of(struct voice *voice, const char *label);

static inline struct words words_of_term(struct voice *voice, term_id term)
{
    return words_of(voice, voice_spell(voice, term));
}

// With spaces between them, and without any that are empty.
const char *words_span(struct voice *voice, const struct words *words, size_t from, size_t to);

static inline const char *words_joined(struct voice *voice, const struct words *words)
{
    return words_span(voice, words, 0, words->count);
}

enum name_role {
    ROLE_ACTOR,
    ROLE_TARGET, // or a companion
    ROLE_THING,  // "a knife"
    ROLE_KNOWN,  // "the knife"
    ROLE_PLACE,
};

struct name {
    const char *text;
    enum agreement agreement;
};

// An id of 0 is "someone", "something" or "somewhere", and an erased one "someone". Only name_of
// makes a pronoun of the NPC or its listener.
struct name name_in_full(struct voice *voice, term_id id, enum name_role role);
struct name name_of(struct voice *voice, term_id id, enum name_role role);

// And not a person, as far as its `kind` or its name shows.
bool name_is_a_thing(struct voice *voice, term_id id);

// Players choose names, and one that reads as a sentence must not pass for the NPC's own words.
bool name_reads_as_a_sentence(struct voice *voice, const char *name);

// What `phrases.objects` has for a value, a reason or a state; or NULL.
const char *name_phrase(struct voice *voice, struct text spelt);

// "Ann's hut" is "my hut" when Ann says it, and "your hut" when it is said to her.
const char *name_as_owned(struct voice *voice, const char *name);

// The first few, and how many more. The listener comes first, and the NPC last.
const char *name_list(struct voice *voice, struct term_list ids, enum name_role role);

// "in the kitchen". Only name_place calls the NPC's own home "at home".
const char *name_place_in_full(struct voice *voice, term_id id);
const char *name_place(struct voice *voice, term_id id);

const char *name_possessive(struct voice *voice, struct name name);
const char *name_capitalised(struct voice *voice, const char *text);

// Words with the article that they need: "a knife", "bread", "the herbs".
const char *name_with_article(struct voice *voice, const char *words, bool definite);
