// The names of parts of the day: the calendar's own, and finer ones that any world understands.
#pragma once

#include "store/words/phrase.h"
#include "store/world/calendar.h"

// Takes one off the front, or gives NULL. `*plural` says whether it was "evenings".
const struct day_part *parts_take(struct phrase *phrase, const struct calendar *calendar,
                                  bool *plural);

// The part that is exactly these words, or NULL.
const struct day_part *parts_find(const struct calendar *calendar, struct text words);

// The shortest part that holds the hour. It is never "after lunch": not everybody lunches at noon.
const struct day_part *parts_finest_at(const struct calendar *calendar, double hour);

// Appends "morning, afternoon, ..." for an error message.
void parts_put_all(const struct calendar *calendar, struct buffer *out);
