// The types that an argument can have, and the limits that bound them.
#pragma once

#include <stdint.h>

#define WIRE_MAX_INTEGER ((int64_t)1 << 53)

// Each is a rule of the world, so it is checked once the message's world is known.
enum limit {
    LIMIT_NAME_BYTES,
    LIMIT_TEXT_BYTES,
    LIMIT_DATA_BYTES,
    LIMIT_NESTING,
    LIMIT_PATH_LEVELS,
    LIMIT_OBJECTS,
    LIMIT_WITH,
    LIMIT_WITNESSES,
    LIMIT_ATTRIBUTES,
    LIMIT_LEVELS,
    LIMIT_COUNT,
    LIMIT_NONE, // but the size of a message
};

struct limit_info {
    const char *rule;
    const char *unit;
};

extern const struct limit_info limit_infos[LIMIT_COUNT];

// How a type is read, and which member of `struct arg` holds it.
enum shape {
    SHAPE_NAME,       // .text: not empty; an integer becomes its digits
    SHAPE_TEXT,       // .text
    SHAPE_BYTES,      // .text, which need not be UTF-8
    SHAPE_FILE_NAME,  // .text
    SHAPE_INTEGER,    // .integer
    SHAPE_TIME,       // .integer: a fraction is dropped
    SHAPE_NUMBER,     // .number
    SHAPE_FLAG,       // .flag
    SHAPE_NAMES,      // .list
    SHAPE_ATTRIBUTES, // .attributes
    SHAPE_VALUES,     // .attributes, without names
    SHAPE_LEVELS,     // .attributes, with amounts for values
    SHAPE_THINGS,     // .attributes, with ids for names and states for values
    SHAPE_VECTOR,     // .text: the list of numbers, still encoded
    SHAPE_VALUE,      // .text: the value, still encoded
    SHAPE_MAP,        // .text: the map, still encoded
};

enum arg_type {
    TYPE_ID,
    TYPE_NAME,
    TYPE_EPISODE,
    TYPE_FILE_NAME,
    TYPE_TEXT,
    TYPE_WORDS,
    TYPE_BOOKMARK,
    TYPE_BYTES,
    TYPE_TICKS,
    TYPE_MOMENT,
    TYPE_SERIAL,
    TYPE_COUNT,
    TYPE_PAGE_SIZE,
    TYPE_FRACTION,
    TYPE_SIGNED_FRACTION,
    TYPE_WEIGHT,
    TYPE_POSITIVE,
    TYPE_STRENGTH,
    TYPE_FLAG,
    TYPE_PATH,
    TYPE_OBJECTS,
    TYPE_COMPANIONS,
    TYPE_AUDIENCE,
    TYPE_NAMES,
    TYPE_ATTRIBUTES,
    TYPE_VALUES,
    TYPE_LEVELS,
    TYPE_THINGS,
    TYPE_VECTOR,
    TYPE_DATA,
    TYPE_MAP,
};

struct type_info {
    const char *description; // completes "`x` must be ..."
    enum shape shape;
    enum limit limit; // of a string's bytes or a list's items
    double min, max; // of a number; `min` is also the fewest items in a list, and `max` the most in
                     // a vector
};

extern const struct type_info type_infos[];
