// Periods in words: "yesterday evening", "last Saturday", "mornings this week".
#pragma once

#include "common/text.h"
#include "store/base/fault.h"
#include "store/rules/calendar.h"

bool when_parse(const struct calendar *calendar, int64_t clock, struct text words,
                struct period *period, struct fault *fault);
