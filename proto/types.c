#include "proto/types.h"

#define MAX_INTEGER ((double)WIRE_MAX_INTEGER)

const struct limit_info limit_infos[LIMIT_COUNT] = {
    [LIMIT_NAME_BYTES] = {"limits.name_bytes", "bytes in one name"},
    [LIMIT_TEXT_BYTES] = {"limits.text_bytes", "bytes"},
    [LIMIT_DATA_BYTES] = {"limits.data_bytes", "bytes"},
    [LIMIT_NESTING] = {"limits.nesting", "levels of nesting"},
    [LIMIT_PATH_LEVELS] = {"limits.path_levels", "levels"},
    [LIMIT_OBJECTS] = {"limits.objects", "items"},
    [LIMIT_WITH] = {"limits.with", "items"},
    [LIMIT_WITNESSES] = {"limits.witnesses", "items"},
    [LIMIT_ATTRIBUTES] = {"limits.attributes", "values"},
};

const struct type_info type_infos[] = {
    [TYPE_ID] = {"an id (a string or an integer)", SHAPE_NAME},
    [TYPE_NAME] = {"a string", SHAPE_NAME},
    [TYPE_EPISODE] = {"an episode's id or key", SHAPE_NAME},
    [TYPE_FILE_NAME] = {"up to 100 letters, digits, `-`, `_` or `.`, not starting with `.`",
                        SHAPE_FILE_NAME},
    [TYPE_TEXT] = {"a string", SHAPE_TEXT, LIMIT_TEXT_BYTES},
    [TYPE_WORDS] = {"a string", SHAPE_TEXT, LIMIT_NAME_BYTES},
    [TYPE_BOOKMARK] = {"a string", SHAPE_TEXT, LIMIT_NONE},
    [TYPE_TICKS] = {"ticks, from 0 to 2^53", SHAPE_TIME, .max = MAX_INTEGER},
    [TYPE_MOMENT] = {"ticks, from -2^53 to 2^53", SHAPE_TIME, .min = -MAX_INTEGER,
                     .max = MAX_INTEGER},
    [TYPE_SERIAL] = {"an integer from 0 to 2^53", SHAPE_INTEGER, .max = MAX_INTEGER},
    [TYPE_COUNT] = {"an integer of 1 or more", SHAPE_INTEGER, .min = 1, .max = MAX_INTEGER},
    [TYPE_PAGE_SIZE] = {"an integer from 1 to 10,000", SHAPE_INTEGER, .min = 1, .max = 10000},
    [TYPE_FRACTION] = {"a number from 0 to 1", SHAPE_NUMBER, .max = 1},
    [TYPE_SIGNED_FRACTION] = {"a number from -1 to 1", SHAPE_NUMBER, .min = -1, .max = 1},
    [TYPE_WEIGHT] = {"a number from 0 to 1,000", SHAPE_NUMBER, .max = 1000},
    [TYPE_POSITIVE] = {"a number from 0.001 to 1,000", SHAPE_NUMBER, .min = 0.001, .max = 1000},
    [TYPE_STRENGTH] = {"a number from 0 to 1,000,000", SHAPE_NUMBER, .max = 1e6},
    [TYPE_FLAG] = {"true or false", SHAPE_FLAG},
    [TYPE_PATH] = {"a name or a list of names", SHAPE_NAMES, LIMIT_PATH_LEVELS, .min = 1},
    [TYPE_OBJECTS] = {"a list of ids", SHAPE_NAMES, LIMIT_OBJECTS},
    [TYPE_COMPANIONS] = {"a list of ids", SHAPE_NAMES, LIMIT_WITH},
    [TYPE_AUDIENCE] = {"a list of ids", SHAPE_NAMES, LIMIT_WITNESSES},
    [TYPE_NAMES] = {"a list of names", SHAPE_NAMES, LIMIT_ATTRIBUTES},
    [TYPE_ATTRIBUTES] = {"a map from names to strings or lists of strings", SHAPE_ATTRIBUTES,
                         LIMIT_ATTRIBUTES},
    [TYPE_VALUES] = {"a string or a list of strings", SHAPE_VALUES, LIMIT_ATTRIBUTES},
    [TYPE_DATA] = {"any value", SHAPE_VALUE, LIMIT_DATA_BYTES},
    [TYPE_MAP] = {"a map", SHAPE_MAP},
};
