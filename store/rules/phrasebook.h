// The rule `phrases`: how a studio words its tasks and things, and the sentences around them.
#pragma once

#include "common/text.h"

#include <jansson.h>

#define PHRASE_MAX_BYTES 512
#define PHRASES_MAX 4096 // in one table

enum wording {
#define WORDING(key, slots, english) SAY_##key,
#include "store/rules/wording.def"
#undef WORDING
    WORDING_COUNT
};

enum phrase_table {
    PHRASES_TASKS,
    PHRASES_OBJECTS,
    PHRASES_PARTS,
    PHRASES_WEEKDAYS,
    PHRASES_MONTHS,
    PHRASES_SEASONS,
    PHRASES_ATTRIBUTES,
    PHRASE_TABLE_COUNT,
};

// What the phrases of those tables may have in braces, in the order in which values are given.
#define TASK_SLOTS "target objects with place"
#define ATTRIBUTE_SLOTS "value"

struct phrasebook;

void phrasebook_free(struct phrasebook *book);

// The whole rule with its defaults, as a new reference.
json_t *phrasebook_in_full(const struct phrasebook *book);

const char *phrasebook_wording(const struct phrasebook *book, enum wording wording);
const char *wording_slots(enum wording wording);

// A string, a map of forms, or NULL.
const json_t *phrasebook_find(const struct phrasebook *book, enum phrase_table table,
                              struct text name);

// One form of a map that was found, or NULL.
static inline const char *phrasebook_form(const json_t *entry, const char *form)
{
    return json_string_value(json_object_get(entry, form));
}

// The place of `name` among names that have spaces between them, or -1.
int slot_number(const char *slots, struct text name);
