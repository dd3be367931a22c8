// Questions about a deed: which of its parts is asked for, and the words for those that are given.
#pragma once

#include "store/language/parse/question.h"
#include "store/language/parse/tokens.h"

#define FRAME_MAX_GIVEN 5

// Fills in `asked`, `actor` and `topic`. False if the words are no such question.
bool frame_parse(const struct tokens *tokens, struct question *question);

bool word_is_a_verb(struct text typed); // in any form

// Whether a verb of the right form could follow that many of the words of an actor that runs on.
bool frame_has_verb_at(const struct tokens *clause, size_t index);

// How words are joined to the verb.
enum joint {
    JOINT_DIRECT,
    JOINT_AT,
    JOINT_WITH,
    JOINT_OTHER,
};

struct frame {
    struct text verb;
    struct given {
        enum joint joint;
        struct text words;
    } given[FRAME_MAX_GIVEN];
    size_t count;
};

// Reads a deed's `topic`: "steal the cake from Marta at the mill".
struct frame frame_of(struct text predicate, struct buffer *blocks);
