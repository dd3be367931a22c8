#include "store/rules/rules.h"

#include "store/base/buffer.h"
#include "store/base/heap.h"
#include "store/rules/phrasebook.h"
#include "store/rules/rule_table.h"
#include "store/rules/shared_rules.h"

#include <assert.h>
#include <stdlib.h>

#define MINUTES_A_DAY 1440
#define PATH_SIZE 256
#define FILE_KEY "" // among the spelt overrides, where no rule has it

// Jansson does not say what it has allocated. These were measured.
#define BYTES_OF_THE_DEFAULT_TABLES 18000
#define BYTES_A_GIVEN_MAP 640
#define BYTES_A_GIVEN_KEY 320
#define COPIES_OF_A_GIVEN_TEXT 3

// Whether `path` is `group`, a dot and more.
static bool is_inside(const char *path, const char *group)
{
    size_t size = strlen(group);
    return strncmp(path, group, size) == 0 && path[size] == '.';
}

// A key of an open rule. Maps merge at every depth, as in a JSON merge patch.
static void patch_key(json_t *target, const char *key, json_t *value)
{
    if (json_is_null(value)) {
        json_object_del(target, key);
        return;
    }
    if (!json_is_object(value)) {
        json_object_set_new(target, key, json_deep_copy(value));
        return;
    }
    if (!json_is_object(json_object_get(target, key)))
        json_object_set_new(target, key, json_object());
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        patch_key(json_object_get(target, key), json_object_iter_key(at),
                  json_object_iter_value(at));
}

// Copies the path's first name. Returns the rest, or NULL if there is no more.
static const char *split_path(const char *path, char first[PATH_SIZE])
{
    size_t size = strcspn(path, ".");
    snprintf(first, PATH_SIZE, "%.*s", (int)size, path);
    return path[size] ? path + size + 1 : NULL;
}

// Turns "a.b" and a value into {"a": {"b": value}}.
static json_t *nest(const char *path, json_t *value)
{
    char first[PATH_SIZE];
    const char *rest = split_path(path, first);
    return json_pack("{s:o}", first, rest ? nest(rest, value) : json_incref(value));
}

static void override(json_t *overrides, const struct rule *rule, json_t *value)
{
    if (rule->open && json_is_array(value) && json_array_size(value) == 0)
        return; // Lua's empty map
    if (rule->open || json_is_null(value))
        patch_key(overrides, rule->name, value);
    else
        json_object_set_new(overrides, rule->name, json_deep_copy(value));
}

static bool merge_map(json_t *overrides, const char *group, json_t *changes, struct fault *fault);

static bool merge_value(json_t *overrides, const char *path, json_t *value, struct fault *fault)
{
    bool is_group = false;
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (strcmp(path, rule->name) == 0) {
            override(overrides, rule, value);
            return true;
        }
        if (rule->open && is_inside(path, rule->name)) {
            json_t *nested = nest(path + strlen(rule->name) + 1, value);
            override(overrides, rule, nested);
            json_decref(nested);
            return true;
        }
        if (is_inside(rule->name, path)) {
            is_group = true;
            if (json_is_null(value))
                override(overrides, rule, value);
        }
    }
    if (!is_group)
        return fault_set(fault, FAULT_UNKNOWN_RULE, path, "there is no rule `%s`", path);
    return json_is_null(value) || merge_map(overrides, path, value, fault);
}

static bool merge_map(json_t *overrides, const char *group, json_t *changes, struct fault *fault)
{
    if (json_is_array(changes) && json_array_size(changes) == 0)
        return true;
    if (!json_is_object(changes))
        return fault_set(fault, FAULT_INVALID, group,
                         "`%s` is a group of rules, so it must be a map", *group ? group : "rules");
    for (void *at = json_object_iter(changes); at; at = json_object_iter_next(changes, at)) {
        struct text key = text_of(json_object_iter_key(at));
        char path[PATH_SIZE];
        int size = snprintf(path, sizeof path, "%s%s%s", group, *group ? "." : "", key.data);
        if (size >= PATH_SIZE)
            return fault_set(fault, FAULT_INVALID, "rules", "there is no rule `%.*s`",
                             TEXT_QUOTE(key));
        if (!merge_value(overrides, path, json_object_iter_value(at), fault))
            return false;
    }
    return true;
}

// What the file and the overrides say of a rule, as a new reference, or NULL.
static json_t *given_value(const struct rules *rules, const struct rule *rule)
{
    json_t *filed = json_object_get(rules->file, rule->name);
    json_t *override = json_object_get(rules->overrides, rule->name);
    if (!rule->open || !json_is_object(filed) || !json_is_object(override))
        return json_incref(override ? override : filed);
    json_t *merged = json_deep_copy(filed);
    json_t *copy = json_deep_copy(override);
    json_object_update_recursive(merged, copy);
    json_decref(copy);
    return merged;
}

// `full` may be NULL.
static bool read_rule(struct rules *rules, const struct rule *rule, json_t *full,
                      struct fault *fault)
{
    json_t *value = given_value(rules, rule);
    if (!value)
        value = json_loads(rule->default_json, JSON_DECODE_ANY, NULL);
    json_t *usual = rule->read(rule, value, rules, fault);
    json_decref(value);
    if (!usual)
        return false;
    if (!rule->open && json_object_get(rules->overrides, rule->name))
        json_object_set(rules->overrides, rule->name, usual);
    if (rule->fixed)
        json_object_set(rules->fixed, rule->name, usual);
    if (full) {
        json_t *nested = nest(rule->name, usual);
        json_object_update_recursive(full, nested);
        json_decref(nested);
    }
    json_decref(usual);
    return true;
}

void rules_derive(struct rules *rules)
{
    static _Atomic uint64_t last_serial;
    rules->serial = ++last_serial;
    double ticks_a_day = (double)rules->calendar.day_length;
    rules->continue_ticks =
        (int64_t)(rules->episodes.continue_minutes * ticks_a_day / MINUTES_A_DAY);
    rules->attention_ticks = (int64_t)ceil(rules->attention.minutes * ticks_a_day / MINUTES_A_DAY);
    rules->dial = calendar_dial(&rules->calendar);
    rules->max_jump_ticks = calendar_days_to_ticks(&rules->calendar, rules->max_jump_days);
}

static void rules_free(struct rules *rules)
{
    json_decref(rules->file);
    json_decref(rules->overrides);
    json_decref(rules->fixed);
    free((void *)rules->spelling.data);
    weight_table_close(&rules->salience.kinds);
    weight_table_close(&rules->opinion.ties);
    weight_table_close(&rules->timing.during);
    weight_table_close(&rules->timing.after);
    attribute_table_close(&rules->attributes);
    archetype_table_close(&rules->archetypes);
    phrasebook_free(rules->phrases);
    heap_free(NULL, rules);
}

// Takes the first two references.
static struct rules *read_rules(json_t *file, json_t *overrides, json_t *full, struct fault *fault)
{
    struct rules *rules = heap_zeroed(NULL, sizeof *rules);
    rules->file = file;
    rules->overrides = overrides;
    rules->fixed = json_object();
    for (size_t i = 0; i < rule_count; i++) {
        if (!read_rule(rules, &rule_table[i], full, fault)) {
            rules_free(rules);
            return NULL;
        }
    }
    return rules;
}

// The caller frees its bytes.
static struct text spell(json_t *file, json_t *overrides)
{
    json_t *layers = json_copy(overrides);
    if (json_object_size(file) > 0)
        json_object_set(layers, FILE_KEY, file);
    char *json = json_dumps(layers, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(layers);
    if (!json)
        heap_give_up();
    return text_of(json);
}

static size_t estimate_bytes(const struct rules *rules)
{
    size_t bytes = (1 + rules->archetypes.count) * sizeof *rules + BYTES_OF_THE_DEFAULT_TABLES;
    for (const char *at = rules->spelling.data; *at; at++)
        bytes += *at == '{'   ? BYTES_A_GIVEN_MAP
                 : *at == ':' ? BYTES_A_GIVEN_KEY
                              : COPIES_OF_A_GIVEN_TEXT;
    return bytes;
}

// Takes both references.
static struct rules *build(json_t *file, json_t *overrides, struct fault *fault)
{
    struct text given = spell(file, overrides);
    struct rules *rules = shared_rules_find(given);
    free((void *)given.data);
    if (rules) {
        json_decref(file);
        json_decref(overrides);
        return rules;
    }
    rules = read_rules(file, overrides, NULL, fault);
    if (!rules)
        return NULL;
    rules_derive(rules);
    rules->spelling = spell(file, overrides); // now with each in its usual spelling
    rules->bytes = estimate_bytes(rules);
    struct rules *shared = shared_rules_add(rules);
    if (shared != rules)
        rules_free(rules);
    return shared;
}

json_t *rules_in_full(const struct rules *rules)
{
    json_t *full = json_object();
    rules_free(read_rules(json_incref(rules->file), json_deep_copy(rules->overrides), full,
                          &(struct fault){0}));
    return full;
}

struct rules *rules_default(void)
{
    struct fault fault;
    struct rules *rules = build(json_object(), json_object(), &fault);
    assert(rules);
    return rules;
}

// Takes the references to `file` and `overrides`.
static struct rules *build_if(bool sound, json_t *file, json_t *overrides, struct fault *fault)
{
    if (sound)
        return build(file, overrides, fault);
    json_decref(file);
    json_decref(overrides);
    return NULL;
}

static bool merge_input(json_t *layer, json_t *changes, struct fault *fault)
{
    json_t *given = json_object();
    bool sound = merge_map(given, "", changes, fault) && rules_check_lists(given, fault);
    json_decref(given);
    return sound && merge_map(layer, "", changes, fault);
}

struct rules *rules_with(const struct rules *base, json_t *changes, struct fault *fault)
{
    json_t *overrides = json_deep_copy(base->overrides);
    return build_if(merge_input(overrides, changes, fault), json_incref(base->file), overrides,
                    fault);
}

struct rules *rules_of_file(json_t *map, struct fault *fault)
{
    json_t *file = json_object();
    return build_if(merge_input(file, map, fault), file, json_object(), fault);
}

struct rules *rules_with_file(struct rules *rules, struct rules *filed, bool begun, bool *whole,
                              struct fault *fault)
{
    *whole = true;
    if (rules_have_same_file(rules, filed))
        return rules_retain(rules);
    struct rules *next = build(json_incref(filed->file), json_deep_copy(rules->overrides), fault);
    const char *fixed = next && begun ? rules_fixed_difference(rules, next) : NULL;
    *whole = next && !fixed;
    if (!fixed)
        return next;
    rules_release(next);
    fault_set(fault, FAULT_CONFLICT, fixed, "it keeps the `%s` that it had at its first `t`",
              fixed);
    json_t *file = json_copy(filed->file);
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (rule->fixed &&
            json_object_set(file, rule->name, json_object_get(rules->file, rule->name)) != 0)
            json_object_del(file, rule->name);
    }
    return build(file, json_deep_copy(rules->overrides), fault);
}

struct rules *rules_retain(struct rules *rules)
{
    rules->references++;
    return rules;
}

void rules_release(struct rules *rules)
{
    if (rules && shared_rules_release(rules))
        rules_free(rules);
}

const char *rules_fixed_difference(const struct rules *a, const struct rules *b)
{
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (rule->fixed && !json_equal(json_object_get(a->fixed, rule->name),
                                       json_object_get(b->fixed, rule->name)))
            return rule->name;
    }
    return NULL;
}

struct rules *rules_parse(struct text spelling, struct fault *fault)
{
    struct rules *known = shared_rules_find(spelling);
    if (known)
        return known;
    json_t *layers = json_loadb(spelling.data, spelling.size, JSON_ALLOW_NUL, NULL);
    json_t *file = json_object();
    json_t *overrides = json_object();
    json_t *filed = json_object_get(layers, FILE_KEY);
    bool sound = !filed || merge_map(file, "", filed, fault);
    json_object_del(layers, FILE_KEY);
    sound = sound && merge_map(overrides, "", layers, fault);
    json_decref(layers);
    return build_if(sound, file, overrides, fault);
}
