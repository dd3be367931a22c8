// Reads the rule `archetypes`: for each, the world's rules with a few of them changed.
#include "store/rules/rule_table.h"

#define ARCHETYPES_MAX 256
#define NAME_SIZE (sizeof(struct fault){0}.field)

// The others concern two minds or the whole world, or are tables.
static const char *const personal_groups[] = {"forgetting.", "attention.", "timing.", "beliefs.",
                                              "evidence.",   "opinion.",   "rumours."};
static const char *const personal_rules[] = {"speech.novelty",       "conversation.lie_chance",
                                             "conversation.spite",   "conversation.vanity",
                                             "conversation.denial",  "conversation.shielding",
                                             "conversation.slander", "conversation.attributes"};
static const char *const shared_rules[] = {"timing.during", "timing.after", "beliefs.volatility",
                                           "beliefs.whereabouts_days", "opinion.ties"};

static bool is_among(const char *name, const char *const *names, size_t count)
{
    while (count > 0 && strcmp(name, names[count - 1]) != 0)
        count--;
    return count > 0;
}

bool rule_is_personal(const struct rule *rule)
{
    for (size_t i = 0; i < COUNT_OF(personal_groups); i++) {
        if (strncmp(rule->name, personal_groups[i], strlen(personal_groups[i])) == 0)
            return !is_among(rule->name, shared_rules, COUNT_OF(shared_rules));
    }
    return is_among(rule->name, personal_rules, COUNT_OF(personal_rules));
}

void archetype_table_close(struct archetype_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        heap_free(NULL, table->items[i].rules);
    heap_free(NULL, table->items);
    json_decref(table->json);
}

// `name` is "archetypes.drunk", and then from `own` on the name of a rule or a group.
static bool read_change(char name[NAME_SIZE], size_t own, json_t *value, struct rules *rules,
                        struct fault *fault)
{
    size_t size = strlen(name);
    for (const struct rule *rule = rule_table; size > own && rule < rule_table + rule_count;
         rule++) {
        if (strcmp(rule->name, name + own) != 0)
            continue;
        if (!rule_is_personal(rule))
            return fault_set(fault, FAULT_INVALID, name,
                             "`%s` is the same for a whole world, so an archetype cannot change it",
                             rule->name);
        struct rule renamed = *rule;
        renamed.name = name;
        json_t *usual = rule->read(&renamed, value, rules, fault);
        json_decref(usual);
        return usual != NULL;
    }
    if (size < own && !json_is_object(value) &&
        !(json_is_array(value) && json_array_size(value) == 0))
        return rule_refuse(&(struct rule){name}, value, "a map of rules", fault);
    if (size > own && !json_is_object(value))
        return fault_set(fault, FAULT_UNKNOWN_RULE, name, "there is no rule `%s`", name + own);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (snprintf(name + size, NAME_SIZE - size, ".%s", json_object_iter_key(at)) >=
            (int)(NAME_SIZE - size))
            return fault_set(fault, FAULT_INVALID, "archetypes",
                             "an archetype has a rule with too long a name");
        if (!read_change(name, own, json_object_iter_value(at), rules, fault))
            return false;
    }
    return true;
}

json_t *rule_read_archetypes(const struct rule *rule, json_t *value, struct rules *rules,
                             struct fault *fault)
{
    if (json_object_size(value) > ARCHETYPES_MAX)
        return rule_refuse(rule, value, "a map of up to 256 names", fault);
    struct rules common = *rules;
    struct archetype_table *table = &rules->archetypes;
    table->json = rule_sorted_copy(value);
    table->items = rule_list_names(rule, table->json, sizeof *table->items, &table->count, fault);
    for (size_t i = 0; table->items && i < table->count; i++) {
        struct archetype *archetype = &table->items[i];
        struct text own_name = archetype->name.text;
        if (own_name.size == 0 || own_name.size >= CALENDAR_NAME_SIZE ||
            text_equal(own_name, text_of(ARCHETYPE_NONE)))
            return rule_refuse(
                rule, value, "a map of names of up to 63 bytes, other than \"" ARCHETYPE_NONE "\"",
                fault);
        archetype->rules = memcpy(heap_zeroed(NULL, sizeof common), &common, sizeof common);
        char name[NAME_SIZE];
        size_t own = (size_t)snprintf(name, sizeof name, "%s.%s", rule->name, own_name.data) + 1;
        if (!read_change(name, own, json_object_get(table->json, own_name.data), archetype->rules,
                         fault))
            return NULL;
        rules_derive(archetype->rules);
    }
    return table->items ? json_incref(table->json) : NULL;
}
