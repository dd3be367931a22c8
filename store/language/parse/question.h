// Reads a question in English: which kind it is, and its words for who, what and when.
#pragma once

#include "common/text.h"
#include "store/base/fault.h"
#include "store/rules/calendar.h"

enum question_kind {
    QUESTION_DID,
    QUESTION_SAW,
    QUESTION_HEARD,
    QUESTION_STORY,
    QUESTION_DOING,
    QUESTION_LAST_TIME,
    QUESTION_USUAL_TIME,
    QUESTION_USUALLY,
    QUESTION_DEED, // "what did Wren steal?"
    QUESTION_WHERE,
    QUESTION_WHY,
    QUESTION_KNOWS,
    QUESTION_THINKS,
    QUESTION_DEAD, // or alive
    QUESTION_WHO_DID,
    QUESTION_WHO_TOLD,
    QUESTION_WHO_KNOWS,
};

// The texts point into the question as it was typed, or are constants. Any may be empty.
struct question {
    enum question_kind kind;
    struct text who; // whose mind is asked; empty for the whole world's
    struct text topic, attr, when;
    int64_t sentences; // 0 if it does not say
    bool to_hearer;    // "you"
    bool who_runs_on;  // "Old Nan steal the cake": only the world's names can tell where it ends
};

// `has_hearer` says whether there is a "you", to whom "where is the knife?" is then put.
bool question_parse(const struct calendar *calendar, struct text typed, bool has_hearer,
                    struct question *question, struct fault *fault);

// Fills in the topic and period from what follows the name, once that is known.
void question_finish(const struct calendar *calendar, struct question *question, struct text rest);

// With any attribute that follows it: "Wren's theft".
struct text question_whole_topic(const struct question *question);

// All time if it names none.
struct period question_period(const struct calendar *calendar, int64_t clock,
                              const struct question *question);
