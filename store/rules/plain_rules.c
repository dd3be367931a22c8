// Reads the rules that are one number, flag or word.
#include "common/text.h"
#include "store/rules/rule_table.h"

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

bool rule_check_range(const struct rule *rule, json_t *value, bool whole, struct fault *fault)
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
    if (!rule_check_range(rule, value, true, fault))
        return NULL;
    *(int64_t *)field_of(rule, rules) = (int64_t)json_number_value(value);
    return rule_number(json_number_value(value));
}

json_t *rule_read_number(const struct rule *rule, json_t *value, struct rules *rules,
                         struct fault *fault)
{
    if (!rule_check_range(rule, value, false, fault))
        return NULL;
    *(double *)field_of(rule, rules) = json_number_value(value);
    return rule_number(json_number_value(value));
}

json_t *rule_read_millionths(const struct rule *rule, json_t *value, struct rules *rules,
                             struct fault *fault)
{
    if (!rule_check_range(rule, value, false, fault))
        return NULL;
    millionths amount = millionths_from(json_number_value(value));
    *(millionths *)field_of(rule, rules) = amount;
    return rule_number(millionths_value(amount));
}

json_t *rule_read_flag(const struct rule *rule, json_t *value, struct rules *rules,
                       struct fault *fault)
{
    if (!json_is_boolean(value))
        return rule_refuse(rule, value, "true or false", fault);
    *(bool *)field_of(rule, rules) = json_is_true(value);
    return json_incref(value);
}

// Gives whether the value is the second of the two.
static json_t *read_either(const struct rule *rule, json_t *value, const char *const choices[2],
                           bool *is_second, struct fault *fault)
{
    struct text given = {json_string_value(value), json_string_length(value)};
    *is_second = text_equal(given, text_of(choices[1]));
    if (*is_second || text_equal(given, text_of(choices[0])))
        return json_incref(value);
    char expected[64];
    snprintf(expected, sizeof expected, "\"%s\" or \"%s\"", choices[0], choices[1]);
    return rule_refuse(rule, value, expected, fault);
}

json_t *rule_read_forgetting_mode(const struct rule *rule, json_t *value, struct rules *rules,
                                  struct fault *fault)
{
    return read_either(rule, value, (const char *[]){"gradual", "paper"},
                       &rules->forgetting.as_in_paper, fault);
}

json_t *rule_read_day_bags(const struct rule *rule, json_t *value, struct rules *rules,
                           struct fault *fault)
{
    return read_either(rule, value, (const char *[]){"all", "uncommon"},
                       &rules->timing.only_uncommon, fault);
}
