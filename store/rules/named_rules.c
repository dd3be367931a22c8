#include "store/base/heap.h"
#include "store/rules/rule_table.h"

#include <stdlib.h>

#define MAX_WEIGHT 1e6

static int by_name(const void *first, const void *second)
{
    const struct rule_name *a = first;
    const struct rule_name *b = second;
    int order = ORDER(a->fingerprint, b->fingerprint);
    return order ? order : text_compare(a->text, b->text);
}

const void *named_rules_find(const void *items, size_t count, size_t item_size,
                             struct rule_name name)
{
    return count > 0 ? bsearch(&name, items, count, item_size, by_name) : NULL;
}

double weight_table_find(const struct weight_table *table, const struct terms *terms, term_id name)
{
    const struct weight *found = name ? named_rules_find(table->items, table->count, sizeof *found,
                                                         rule_name_of(terms, name))
                                      : NULL;
    return found ? found->weight : 0;
}

void weight_table_close(struct weight_table *table)
{
    heap_free(NULL, table->items);
    json_decref(table->json);
}

void attribute_table_close(struct attribute_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        for (size_t j = 0; j < table->items[i].mutation_count; j++)
            weight_table_close(&table->items[i].mutations[j].alternatives);
        heap_free(NULL, table->items[i].mutations);
    }
    heap_free(NULL, table->items);
    json_decref(table->json);
}

// A stand-in for a rule inside another, so that a refusal gives its whole name.
struct inner_rule {
    char name[sizeof(struct fault){0}.field];
    struct rule rule;
};

static const struct rule *inside(struct inner_rule *inner, const struct rule *outer,
                                 struct text key)
{
    char whole[2 * sizeof inner->name];
    snprintf(whole, sizeof whole, "%s.%.*s", outer->name, TEXT_QUOTE(key));
    struct text name = text_cut(text_of(whole), sizeof inner->name - 1);
    snprintf(inner->name, sizeof inner->name, "%.*s", (int)name.size, name.data);
    inner->rule = (struct rule){inner->name, .max = MAX_WEIGHT};
    return &inner->rule;
}

static bool is_empty_list(const json_t *value)
{
    return json_is_array(value) && json_array_size(value) == 0;
}

void *rule_list_names(const struct rule *rule, json_t *map, size_t item_size, size_t *count,
                      struct fault *fault)
{
    if ((!json_is_object(map) && !is_empty_list(map)) || json_object_size(map) > NAMED_RULES_MAX)
        return rule_refuse(rule, map, "a map of up to 1,024 names", fault);
    char *items = heap_zeroed(NULL, json_object_size(map) * item_size);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        struct text key = text_of(json_object_iter_key(at));
        memcpy(items + (*count)++ * item_size, &(struct rule_name){text_fingerprint(key), key},
               sizeof(struct rule_name));
    }
    qsort(items, *count, item_size, by_name);
    return items;
}

static bool read_weight(const struct rule *rule, json_t *value, double *number, struct fault *fault)
{
    *number = json_number_value(value);
    return rule_check_range(rule, value, false, fault);
}

// Takes the reference to `map`.
static bool read_weights(const struct rule *rule, json_t *map, struct weight_table *table,
                         struct fault *fault)
{
    table->json = map;
    table->items = rule_list_names(rule, map, sizeof *table->items, &table->count, fault);
    for (size_t i = 0; table->items && i < table->count; i++) {
        struct weight *item = &table->items[i];
        struct inner_rule inner;
        inside(&inner, rule, item->name.text);
        if (rule->min < 0) { // the weights are signed fractions
            inner.rule.min = -1;
            inner.rule.max = 1;
        }
        if (!read_weight(&inner.rule, json_object_get(map, item->name.text.data), &item->weight,
                         fault))
            return false;
    }
    return table->items != NULL;
}

json_t *rule_sorted_copy(const json_t *value)
{
    char *sorted = json_dumps(value, JSON_SORT_KEYS | JSON_ENCODE_ANY);
    json_t *copy = json_loads(sorted, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    free(sorted);
    return copy;
}

// The designer's names are added to the default ones.
static json_t *with_defaults(const struct rule *rule, json_t *value)
{
    if (!json_is_object(value))
        return json_incref(value);
    json_t *merged = json_loads(rule->default_json, 0, NULL);
    json_t *copy = rule_sorted_copy(value);
    json_object_update_recursive(merged, copy);
    json_decref(copy);
    return merged;
}

json_t *rule_read_kinds(const struct rule *rule, json_t *value, struct rules *rules,
                        struct fault *fault)
{
    struct weight_table *kinds = &rules->salience.kinds;
    return read_weights(rule, with_defaults(rule, value), kinds, fault) ? json_incref(kinds->json)
                                                                        : NULL;
}

json_t *rule_read_ties(const struct rule *rule, json_t *value, struct rules *rules,
                       struct fault *fault)
{
    struct weight_table *ties = &rules->opinion.ties;
    return read_weights(rule, with_defaults(rule, value), ties, fault) ? json_incref(ties->json)
                                                                       : NULL;
}

// One value or a list of them stands for equal weights.
static json_t *as_weights(json_t *alternatives)
{
    if (json_is_string(alternatives))
        return json_pack("{s:i}", json_string_value(alternatives), 1);
    json_t *weights = json_object();
    size_t listed = 0;
    for (; json_is_string(json_array_get(alternatives, listed)); listed++)
        json_object_set_new(weights, json_string_value(json_array_get(alternatives, listed)),
                            json_integer(1));
    if (listed > 0 && listed == json_array_size(alternatives))
        return weights;
    json_decref(weights);
    return json_incref(alternatives);
}

json_t *rule_read_tasks(const struct rule *rule, json_t *value, struct rules *rules,
                        struct fault *fault)
{
    json_t *names = as_weights(value);
    bool is_list = names != value || is_empty_list(value);
    if (!is_list || json_object_size(names) > (size_t)rule->max) {
        json_decref(names);
        return rule_refuse(rule, value, "a list of up to 19 tasks' names", fault);
    }
    struct weight_table *table = (struct weight_table *)(void *)((char *)rules + rule->offset);
    return read_weights(rule, names, table, fault) ? json_incref(value) : NULL;
}

static bool read_mutations(const struct rule *rule, json_t *map, struct attribute_rule *attribute,
                           struct fault *fault)
{
    attribute->mutations =
        rule_list_names(rule, map, sizeof *attribute->mutations, &attribute->mutation_count, fault);
    for (size_t i = 0; attribute->mutations && i < attribute->mutation_count; i++) {
        struct mutation_rule *mutation = &attribute->mutations[i];
        struct inner_rule inner;
        if (!read_weights(inside(&inner, rule, mutation->name.text),
                          as_weights(json_object_get(map, mutation->name.text.data)),
                          &mutation->alternatives, fault))
            return false;
    }
    return attribute->mutations != NULL;
}

static bool read_setting(const struct rule *rule, const char *key, json_t *value,
                         struct attribute_rule *attribute, struct fault *fault)
{
    if (strcmp(key, "salience") == 0)
        return read_weight(rule, value, &attribute->salience, fault);
    if (strcmp(key, "volatility") == 0)
        return read_weight(rule, value, &attribute->volatility, fault);
    if (strcmp(key, "mutates_to") == 0)
        return read_mutations(rule, value, attribute, fault);
    bool *flag = strcmp(key, "visible") == 0   ? &attribute->visible
                 : strcmp(key, "lasting") == 0 ? &attribute->lasting
                 : strcmp(key, "boast") == 0   ? &attribute->boast
                                               : NULL;
    if (!flag)
        return fault_set(fault, FAULT_INVALID, rule->name,
                         "there is no rule `%s`; an attribute has `salience`, `volatility`, "
                         "`visible`, `lasting`, `boast` and `mutates_to`",
                         rule->name);
    *flag = json_is_true(value);
    return json_is_boolean(value) || rule_refuse(rule, value, "true or false", fault);
}

static bool read_attribute(const struct rule *rule, json_t *map, struct attribute_rule *attribute,
                           struct fault *fault)
{
    if (!json_is_object(map) && !is_empty_list(map))
        return rule_refuse(rule, map, "a map, such as {\"salience\": 2}", fault);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        const char *key = json_object_iter_key(at);
        struct inner_rule inner;
        if (!read_setting(inside(&inner, rule, text_of(key)), key, json_object_iter_value(at),
                          attribute, fault))
            return false;
    }
    return true;
}

json_t *rule_read_attributes(const struct rule *rule, json_t *value, struct rules *rules,
                             struct fault *fault)
{
    struct attribute_table *table = &rules->attributes;
    table->otherwise = (struct attribute_rule){
        .salience = 1, .volatility = rules->beliefs.volatility, .visible = true};
    table->whereabouts = &table->otherwise;
    table->json = with_defaults(rule, value);
    table->items = rule_list_names(rule, table->json, sizeof *table->items, &table->count, fault);
    for (size_t i = 0; table->items && i < table->count; i++) {
        struct attribute_rule *attribute = &table->items[i];
        struct rule_name name = attribute->name;
        *attribute = table->otherwise;
        attribute->name = name;
        table->filter[(uint8_t)name.fingerprint / 64] |= (uint64_t)1 << name.fingerprint % 64;
        if (text_equal(name.text, text_of("whereabouts")))
            table->whereabouts = attribute;
        struct inner_rule inner;
        if (!read_attribute(inside(&inner, rule, name.text),
                            json_object_get(table->json, name.text.data), attribute, fault))
            return NULL;
    }
    return table->items ? json_incref(table->json) : NULL;
}
