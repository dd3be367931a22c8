// Every rule's name, type, default and meaning.
#pragma once

#include "store/rules/rules.h"

struct rule;

// Checks a value and stores it in the rules. Returns it in its usual spelling, as a new
// reference, or NULL with a fault.
typedef json_t *rule_reader(const struct rule *rule, json_t *value, struct rules *rules,
                            struct fault *fault);

struct rule {
    const char *name;
    rule_reader *read;
    size_t offset; // into struct rules
    const char *default_json;
    double min, max;
    const char *meaning;
    bool fixed; // by the world's first `t`
    bool open;  // a map whose keys the designer chooses; overrides merge key by key
};

extern const struct rule rule_table[];
extern const size_t rule_count;

rule_reader rule_read_weekdays, rule_read_first_weekday, rule_read_parts, rule_read_epoch;
rule_reader rule_read_months, rule_read_month_days, rule_read_first_month;
rule_reader rule_read_seasons, rule_read_seasons_from;
rule_reader rule_read_kinds, rule_read_attributes, rule_read_tasks, rule_read_phrases;
rule_reader rule_read_archetypes, rule_read_integer, rule_read_number, rule_read_millionths;
rule_reader rule_read_ties, rule_read_flag, rule_read_forgetting_mode, rule_read_day_bags;

// Returns NULL, for a reader to return. `expected` completes "the rule must be ...".
json_t *rule_refuse(const struct rule *rule, json_t *value, const char *expected,
                    struct fault *fault);

// Whether the value is a number from the rule's `min` to its `max`.
bool rule_check_range(const struct rule *rule, json_t *value, bool whole, struct fault *fault);

// Whole numbers as integers, so that 5 and 5.0 give one digest.
json_t *rule_number(double number);

// Refuses a list that is written as one string. `layer` maps dotted names to values. It is for new
// input only: stored rules keep the meaning that they had.
bool rules_check_lists(json_t *layer, struct fault *fault);

// Works out the fields that follow from the others.
void rules_derive(struct rules *rules);

// Whether an archetype may have a value of its own for it.
bool rule_is_personal(const struct rule *rule);

// Zeroed items, one for each of the map's keys, named and sorted. NULL with a fault otherwise.
void *rule_list_names(const struct rule *rule, json_t *map, size_t item_size, size_t *count,
                      struct fault *fault);

// Its keys are in one order, however the overrides were built up.
json_t *rule_sorted_copy(const json_t *value);
