#include "store/rules/reading.h"

#include "store/rules/layer.h"
#include "store/rules/phrasebook.h"
#include "store/rules/rule_table.h"

// What the file and the overrides say of a rule, as a new reference, or NULL.
static json_t *given_value(const struct rules *rules, const struct rule *rule)
{
    json_t *filed = json_object_get(rules->file->values, rule->name);
    json_t *override = json_object_get(rules->overrides, rule->name);
    if (!rule->open || !json_is_object(filed) || !json_is_object(override))
        return json_incref(override ? override : filed);
    json_t *merged = json_deep_copy(filed);
    json_t *copy = json_deep_copy(override);
    json_object_update_recursive(merged, copy);
    json_decref(copy);
    return merged;
}

// This and the next give the rule's usual spelling, as a new reference, or NULL.
static json_t *read_rule(struct rules *rules, const struct rule *rule, struct fault *fault)
{
    json_t *value = given_value(rules, rule);
    if (!value)
        value = json_loads(rule->default_json, JSON_DECODE_ANY, NULL);
    json_t *usual = rule->read(rule, value, rules, fault);
    rules->shared.bytes += rule->open ? layer_bytes(value) : 0;
    json_decref(value);
    return usual;
}

// A lender has no overrides, or the very same.
static bool is_as_the_lenders(const struct rules *rules, const struct rule *rule)
{
    json_t *own = json_object_get(rules->overrides, rule->name);
    return own == json_object_get(rules->lender->overrides, rule->name);
}

static bool differ_only_in_seed(const struct rules *rules)
{
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (rule->offset != offsetof(struct rules, seed) && !is_as_the_lenders(rules, rule))
            return false;
    }
    return true;
}

// Takes one of the large tables from the lender, if reading it would give the same.
static json_t *borrow_rule(struct rules *rules, const struct rule *rule)
{
    const struct rules *lender = rules->lender;
    if (!lender || !is_as_the_lenders(rules, rule))
        return NULL;
    if (rule->read == rule_read_phrases) {
        rules->phrases = lender->phrases;
        return phrasebook_in_full(rules->phrases);
    }
    if (rule->read == rule_read_attributes &&
        rules->beliefs.volatility == lender->beliefs.volatility) {
        rules->attributes = lender->attributes;
        return json_incref(rules->attributes.json);
    }
    if (rule->read == rule_read_archetypes && differ_only_in_seed(rules)) {
        rules->archetypes = lender->archetypes;
        return json_incref(rules->archetypes.json);
    }
    return NULL;
}

bool rules_read(struct rules *rules, json_t *full, struct fault *fault)
{
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        json_t *usual = borrow_rule(rules, rule);
        if (!usual && !(usual = read_rule(rules, rule, fault)))
            return false;
        if (!full && !rule->open && json_object_get(rules->overrides, rule->name))
            json_object_set(rules->overrides, rule->name, usual);
        if (rule->fixed)
            json_object_set(rules->fixed, rule->name, usual);
        json_t *nested = full ? layer_nest(rule->name, usual) : NULL;
        json_object_update_recursive(full, nested);
        json_decref(nested);
        json_decref(usual);
    }
    return true;
}

void rules_close_tables(struct rules *rules)
{
    const struct rules *lender = rules->lender;
    if (!lender || rules->attributes.json != lender->attributes.json)
        attribute_table_close(&rules->attributes);
    if (!lender || rules->archetypes.json != lender->archetypes.json)
        archetype_table_close(&rules->archetypes);
    if (!lender || rules->phrases != lender->phrases)
        phrasebook_free(rules->phrases);
    weight_table_close(&rules->salience.kinds);
    weight_table_close(&rules->opinion.ties);
    weight_table_close(&rules->timing.during);
    weight_table_close(&rules->timing.after);
}
