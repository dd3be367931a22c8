// What kind of English word something is, from short lists and its ending.
#pragma once

#include <stdbool.h>
#include <string.h>

#define ENGLISH_MAX_WORD 40

enum word_class {
    WORD_DETERMINER, // or anything else that an article cannot go before
    WORD_PREPOSITION,
    WORD_ADVERB,
    WORD_UNCOUNTED,
    WORD_PLURAL,
    WORD_TRADE,
    WORD_THING,
    WORD_PLACE, // or a body that is named like one
    WORD_EPITHET,
    WORD_FIRST_NAME_TITLE,
    WORD_SURNAME_TITLE,
};

// The kinds that games most often give to what is not a person.
#define ENGLISH_INANIMATE_KINDS                                                                    \
    "place object item thing building location business faction group town village city region"

// The word must be in lower case.
bool english_is(enum word_class class, const char *word);
bool english_takes_an(const char *words);

// A word in lower case, without the punctuation after it. One that is too long for English is
// empty.
struct lower {
    char text[ENGLISH_MAX_WORD];
};

struct lower lower(const char *word);
struct lower last_word(const char *words);

// `words` have single spaces between them.
bool is_among(const char *word, const char *words);

// Whether the text has the word, in any case, bare or with an ending: "hammered" has "hammer".
bool mentions(const char *text, const char *word);

bool ends_with(const char *word, const char *ending);
bool is_ascii(const char *text);
