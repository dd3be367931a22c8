// English verbs: knowing one in any form, and putting it into another. All are in lower case.
#pragma once

#include "store/english/english.h"

// Which of [first|third|plural] a subject takes.
enum agreement {
    AGREE_FIRST,
    AGREE_THIRD,
    AGREE_PLURAL,
};

// Stole, steal, stealing, steals.
enum form {
    FORM_DID,
    FORM_DO,
    FORM_DOING,
    FORM_DOES,
    FORM_COUNT,
};

struct verb {
    char text[ENGLISH_MAX_WORD + 8];
};

// False if it is no form of a known verb.
bool verb_read(const char *word, struct verb *base, enum form *form);

// False if it is not the past participle of a known verb: "killed" and "stolen", but not "stole".
bool verb_read_participle(const char *word, struct verb *base);

// The base of an unknown word in -ing, by its spelling.
struct verb verb_guess_base(const char *gerund);

struct verb verb_inflect(const char *base, enum form form, enum agreement agreement);

struct irregular_verb {
    const char *base, *past;
    const char *gerund; // only where a letter is added
};

bool verb_is_known(const char *base);
bool verb_doubles(const char *base);
const struct irregular_verb *verb_irregular(const char *word, bool by_past);
const struct irregular_verb *verb_odd_participle(const char *word, bool by_participle);

// `initials` is by byte. Where it has a verb's, it gets that of each irregular form: "w" for "g".
void verbs_mark_irregular_initials(bool *initials);
