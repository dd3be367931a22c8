// Reads a question in English as a query.
#pragma once

#include "store/base/fault.h"
#include "store/base/text.h"
#include "store/world/calendar.h"

// "What did WHO do WHEN?" Both point into the question, as it was typed.
struct question {
    struct text who;
    struct text when; // empty for all time
};

bool question_parse(const struct calendar *calendar, struct text typed, struct question *question,
                    struct fault *fault);

// "you" or "I": whoever is being spoken to.
bool question_is_about_hearer(const struct question *question);
