// Parts of the day: the calendar's own, and finer ones that any world understands.
#pragma once

#include "store/language/parse/word_reader.h"
#include "store/rules/calendar.h"

// Takes one off the front, or gives NULL. `*plural` says whether it was "evenings".
const struct day_part *parts_take(struct word_reader *reader, const struct calendar *calendar,
                                  bool *plural);

// The part that is exactly these words, or NULL.
const struct day_part *parts_find(const struct calendar *calendar, struct text words);

// The shortest part that holds the hour. It is never "after lunch": not everybody lunches at noon.
const struct day_part *parts_finest_at(const struct calendar *calendar, double hour);

// The latest day whose `part` has ended.
static inline int64_t parts_last_ended(const struct calendar *calendar, const struct day_part *part,
                                       int64_t clock)
{
    return calendar_day(calendar, clock - calendar_window(calendar, part).to);
}

// Appends "morning, afternoon, ..." for an error message.
void parts_put_all(const struct calendar *calendar, struct buffer *out);
