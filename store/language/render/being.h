// What somebody is, from several attributes at once: "a 40-year-old female dwarf miner".
#pragma once

#include "store/language/render/voice.h"

// In the order in which they are said.
enum being_trait {
    BEING_NONE,
    BEING_AGE,
    BEING_LEVEL,
    BEING_SEX,
    BEING_RACE,
    BEING_CLASS,
    BEING_JOB,
    BEING_COUNT,
};

// Which one an attribute and its value give, and the value as it is then said.
enum being_trait being_read(struct voice *voice, const char *attribute, const char **value);

// What follows "is". A trait that is not known is NULL, and at least one is known.
const char *being_of(struct voice *voice, const char *const traits[BEING_COUNT]);
