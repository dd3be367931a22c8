// Months, seasons and years in words: "last winter", "March 3rd", "two summers ago", "this year".
#pragma once

#include "store/language/parse/word_reader.h"
#include "store/rules/year.h"

struct days {
    int64_t first, last;
};

// Takes one off the front, or takes nothing. "Fall" and "May" are other things too, so a bare name
// only counts if it `is_led`, by a word such as "in".
bool dates_take(struct word_reader *reader, const struct calendar *calendar, int64_t today,
                bool is_led, struct days *days);
