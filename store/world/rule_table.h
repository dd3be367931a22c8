// Every rule's name, type, default and meaning.
#pragma once

#include "store/world/rules.h"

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
rule_reader rule_read_kinds, rule_read_attributes, rule_read_tasks, rule_read_phrases;
rule_reader rule_read_integer, rule_read_number, rule_read_millionths;

// Returns NULL, for a reader to return. `expected` completes "the rule must be ...".
json_t *rule_refuse(const struct rule *rule, json_t *value, const char *expected,
                    struct fault *fault);

// Whether the value is a number from the rule's `min` to its `max`.
bool rule_check_range(const struct rule *rule, json_t *value, bool whole, struct fault *fault);

// Whole numbers as integers, so that 5 and 5.0 give one digest.
json_t *rule_number(double number);
