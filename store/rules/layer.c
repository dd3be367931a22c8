#include "store/rules/layer.h"

#include "store/base/heap.h"
#include "store/rules/rule_table.h"

#include <stdlib.h>

#define PATH_SIZE 256
#define BYTES_OF_A_MAP 256
#define BYTES_OF_A_KEY 96
#define BYTES_OF_A_VALUE 64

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

json_t *layer_nest(const char *path, json_t *value)
{
    char first[PATH_SIZE];
    const char *rest = split_path(path, first);
    return json_pack("{s:o}", first, rest ? layer_nest(rest, value) : json_incref(value));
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
            json_t *nested = layer_nest(path + strlen(rule->name) + 1, value);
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

bool layer_merge(json_t *layer, json_t *changes, struct fault *fault)
{
    return merge_map(layer, "", changes, fault);
}

void layer_spell(const json_t *layer, struct buffer *out)
{
    char *json = json_dumps(layer, JSON_COMPACT | JSON_SORT_KEYS);
    if (!json)
        heap_give_up();
    buffer_add(out, text_of(json));
    free(json);
}

size_t layer_bytes(json_t *value)
{
    size_t bytes = json_is_object(value) ? BYTES_OF_A_MAP : BYTES_OF_A_VALUE;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        bytes += BYTES_OF_A_KEY + layer_bytes(json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(value); i++)
        bytes += layer_bytes(json_array_get(value, i));
    return bytes + json_string_length(value);
}
