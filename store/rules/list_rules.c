// Where a rule takes a list, one string stands for a list of one. That must not swallow a list
// which was written without its brackets.
#include "common/text.h"
#include "store/rules/rule_table.h"

#define MUTATIONS "mutates_to"

static bool has_separator(const char *string)
{
    return strpbrk(string, ",;|\n\t") || strstr(string, "\uff0c") || strstr(string, "\u3001");
}

static bool refuse(const char *name, const char *given, const char *advice, struct fault *fault)
{
    return fault_set(fault, FAULT_INVALID, name,
                     "the rule `%s` takes a list, but \"%.*s\" is one name; write several as "
                     "[\"a\", \"b\"]%s",
                     name, TEXT_QUOTE(text_of(given)), advice);
}

static bool check_list(const char *name, json_t *value, struct fault *fault)
{
    const char *given = json_string_value(value);
    return !given || !has_separator(given) ||
           refuse(name, given, ", or put this in brackets and quotes if it is meant as one", fault);
}

// Hardly any week has one day, so this is stricter.
static bool check_weekdays(const char *name, json_t *value, struct fault *fault)
{
    const char *bare = json_string_value(value);
    const char *only =
        json_array_size(value) == 1 ? json_string_value(json_array_get(value, 0)) : bare;
    return !only || !(has_separator(only) || (bare && strpbrk(bare, " /"))) ||
           refuse(name, only, "", fault);
}

static bool check_mutations(const char *group, json_t *attributes, struct fault *fault)
{
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at)) {
        json_t *map = json_object_get(json_object_iter_value(at), MUTATIONS);
        for (void *each = json_object_iter(map); each; each = json_object_iter_next(map, each)) {
            char name[2 * sizeof fault->field];
            snprintf(name, sizeof name, "%s.%.*s." MUTATIONS ".%.*s", group,
                     TEXT_QUOTE(text_of(json_object_iter_key(at))),
                     TEXT_QUOTE(text_of(json_object_iter_key(each))));
            if (!check_list(name, json_object_iter_value(each), fault))
                return false;
        }
    }
    return true;
}

bool rules_check_lists(json_t *layer, struct fault *fault)
{
    bool sound = true;
    for (const struct rule *rule = rule_table; sound && rule < rule_table + rule_count; rule++) {
        json_t *value = json_object_get(layer, rule->name);
        if (rule->read == rule_read_weekdays)
            sound = check_weekdays(rule->name, value, fault);
        else if (rule->read == rule_read_tasks)
            sound = check_list(rule->name, value, fault);
        else if (rule->read == rule_read_attributes)
            sound = check_mutations(rule->name, value, fault);
    }
    return sound;
}
