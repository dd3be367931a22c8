// Amounts of time in words: "three days", "a couple of weeks", "about an hour".
#pragma once

#include "store/language/parse/word_reader.h"
#include "store/rules/year.h"

struct amount {
    int64_t least, most; // of the unit; they differ for "a few"
    double unit_days;    // under 1 for hours and minutes
    bool is_rough;       // said with "about", or in a unit that nobody means to the day
    bool is_counted;     // not the bare "week" or "weeks"
};

// Takes one off the front, or takes nothing.
bool amount_take(struct word_reader *reader, const struct calendar *calendar,
                 struct amount *amount);

// The whole days that it may mean, as a distance from some day.
void amount_in_days(const struct amount *amount, int64_t *nearest, int64_t *farthest);

// The same in ticks, for hours and minutes.
void amount_in_ticks(const struct amount *amount, const struct calendar *calendar, int64_t *nearest,
                     int64_t *farthest);

// All of it, as in "the last few days".
int64_t amount_days(const struct amount *amount);

// Takes whichever of these comes next. They have `|` between them.
bool words_take_any(struct word_reader *reader, const char *choices);
