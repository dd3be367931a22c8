#include "store/world/rule_table.h"

#include "store/base/text.h"
#include "store/episodic/episode.h"

#include <stdlib.h>

json_t *rule_refuse(const struct rule *rule, json_t *value, const char *expected,
                    struct fault *fault)
{
    char *given = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    fault_set(fault, FAULT_INVALID, rule->name, "the rule `%s` must be %s, but it is %.*s",
              rule->name, expected, TEXT_QUOTE(text_of(given ? given : "")));
    free(given);
    return NULL;
}

json_t *rule_number(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static void *field_of(const struct rule *rule, struct rules *rules)
{
    return (char *)rules + rule->offset;
}

static bool is_in_range(const struct rule *rule, json_t *value, bool whole, struct fault *fault)
{
    double number = json_number_value(value);
    if (json_is_number(value) && number >= rule->min && number <= rule->max &&
        (!whole || number == floor(number)))
        return true;
    char expected[96];
    snprintf(expected, sizeof expected, "%s from %.16g to %.16g", whole ? "an integer" : "a number",
             rule->min, rule->max);
    return rule_refuse(rule, value, expected, fault);
}

json_t *rule_read_integer(const struct rule *rule, json_t *value, struct rules *rules,
                          struct fault *fault)
{
    if (!is_in_range(rule, value, true, fault))
        return NULL;
    *(int64_t *)field_of(rule, rules) = (int64_t)json_number_value(value);
    return rule_number(json_number_value(value));
}

json_t *rule_read_number(const struct rule *rule, json_t *value, struct rules *rules,
                         struct fault *fault)
{
    if (!is_in_range(rule, value, false, fault))
        return NULL;
    *(double *)field_of(rule, rules) = json_number_value(value);
    return rule_number(json_number_value(value));
}

json_t *rule_read_millionths(const struct rule *rule, json_t *value, struct rules *rules,
                             struct fault *fault)
{
    if (!is_in_range(rule, value, false, fault))
        return NULL;
    millionths amount = millionths_from(json_number_value(value));
    *(millionths *)field_of(rule, rules) = amount;
    return rule_number(millionths_value(amount));
}

static json_t *read_forgetting_mode(const struct rule *rule, json_t *value, struct rules *rules,
                                    struct fault *fault)
{
    struct text mode = {json_string_value(value), json_string_length(value)};
    if (text_equal(mode, text_of("gradual")))
        rules->forgetting.mode = FORGETTING_GRADUAL;
    else if (text_equal(mode, text_of("paper")))
        rules->forgetting.mode = FORGETTING_PAPER;
    else
        return rule_refuse(rule, value, "\"gradual\" or \"paper\"", fault);
    return json_incref(value);
}

#define RULE(field, reader, fallback, least, most)                                                 \
#field, reader, offsetof(struct rules, field), #fallback, least, most
#define INTEGER(field, ...) RULE(field, rule_read_integer, __VA_ARGS__)
#define NUMBER(field, ...) RULE(field, rule_read_number, __VA_ARGS__)
#define FRACTION(field, fallback) RULE(field, rule_read_millionths, fallback, 0, 1)

const struct rule rule_table[] = {
    {INTEGER(seed, 0, -0x1p53, 0x1p53), "Seeds the world's dice.", .fixed = true},
    {INTEGER(max_jump_days, 30, 1, 1e9),
     "How far ahead of the clock a `t` or `end` may be, and how long a task stack stays open."},

    {INTEGER(calendar.day_length, 86400, 1, 1e14), "Ticks in a day.", .fixed = true},
    {"calendar.weekdays", rule_read_weekdays,
     .default_json = "[\"Monday\", \"Tuesday\", \"Wednesday\", \"Thursday\", \"Friday\", "
                     "\"Saturday\", \"Sunday\"]",
     .meaning = "The days of a week, up to 32. A calendar week starts on the first.",
     .fixed = true},
    {RULE(calendar.first_weekday, rule_read_first_weekday, 0, 0, CALENDAR_MAX_WEEKDAYS - 1),
     "The weekday of `t = 0`: its name, or its place counted from 0.", .fixed = true},
    {"calendar.parts", rule_read_parts,
     .default_json = "{\"morning\": [5, 12], \"afternoon\": [12, 18], \"evening\": [18, 22], "
                     "\"night\": [22, 5]}",
     .meaning = "Up to 12 parts of the day, each `[from, to]` in hours. Parts that cover the "
                "whole day replace the defaults; fewer are added to them.",
     .fixed = true, .open = true},

    {FRACTION(episodes.importance, 0.3), "The importance of a deed that gives none."},
    {NUMBER(episodes.continue_minutes, 1, 0, 1440),
     "The longest gap across which a parent continues or a repeat is counted."},

    {"forgetting.mode", read_forgetting_mode, .default_json = "\"gradual\"",
     .meaning = "`gradual` forgets by importance and age. `paper` drops the bottom level of each "
                "day's episodes on its night, and nothing else."},
    {FRACTION(forgetting.threshold, 0.08),
     "An episode goes when its retention falls below this. 0 turns gradual forgetting off."},
    {FRACTION(forgetting.landmark, 0.9), "A top-level episode this important is kept for good."},

    {INTEGER(limits.episodes, 20000, 1, 1e6), "Episodes in one mind. The weakest make room."},
    {INTEGER(limits.pinned, 1000, 0, 1e5), "Pinned memories in one mind."},
    {INTEGER(limits.held_objects, 128, 0, OBJECTS_MAX),
     "Objects that a parent keeps, with its children's."},
    {INTEGER(limits.attributes, 1024, 1, 4096),
     "An entity's attribute values, and the names in `affords` or `unset`."},
    {INTEGER(limits.name_bytes, 1024, 32, NAME_MAX_BYTES), "Bytes in an id or a name."},
    {INTEGER(limits.text_bytes, 4096, 0, 1048576), "Bytes in `text` or an attribute's value."},
    {INTEGER(limits.data_bytes, 4096, 0, 1048576), "Bytes in `data`."},
    {INTEGER(limits.nesting, 16, 1, 24), "Levels of lists and maps in one argument."},
    {INTEGER(limits.path_levels, 8, 1, TASK_MAX_LEVELS), "Levels in a task path."},
    {INTEGER(limits.objects, 32, 0, OBJECTS_MAX), "Items in `objects`."},
    {INTEGER(limits.with, 32, 0, 1024), "Items in `with`."},
    {INTEGER(limits.witnesses, 1024, 0, 8192), "Items in `witnesses`."},
};

const size_t rule_count = COUNT_OF(rule_table);
