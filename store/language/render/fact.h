// One attribute and its value in words: "is a baker", "red hair", "Wren's rank is captain".
#pragma once

#include "store/language/render/being.h"
#include "store/language/render/names.h"

enum fact_shape {
    FACT_PREDICATE, // follows the subject's name
    FACT_FEATURE,   // follows "has"
    FACT_CLAUSE,    // stands by itself
    FACT_SHAPE_COUNT,
};

struct fact_words {
    enum fact_shape shape;
    const char *text; // NULL if it goes without saying

    // A feature may be only an adjective, in `text`, for a noun that others describe too.
    const char *noun;
    unsigned rank; // "long" comes before "red"

    // A predicate may be only a trait's value, in `text`, to be said along with the others.
    enum being_trait trait;

    double weight;     // a calling says more than the lack of freckles
    bool stands_alone; // it is too much news to share a sentence
};

// `values` are labels: one, or a list's members.
struct fact_words fact_words_of(struct voice *voice, term_id subject, term_id attr,
                                struct term_list values);

// "a hooked nose", from the adjectives that were found for it.
const char *fact_feature(struct voice *voice, const char *adjectives, const char *noun);
