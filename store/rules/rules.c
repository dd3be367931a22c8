#include "store/rules/rules.h"

#include "store/base/heap.h"
#include "store/rules/layer.h"
#include "store/rules/reading.h"
#include "store/rules/rule_table.h"

#include <assert.h>

#define MINUTES_A_DAY 1440
#define FILE_KEY "" // among the spelt overrides, where no rule has it
#define BEFORE_THE_FILE "{\"" FILE_KEY "\":"
#define THE_KNOWN_FILE "true"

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

static void free_rules(struct rules *rules)
{
    rules_close_tables(rules);
    json_decref(rules->overrides);
    json_decref(rules->fixed);
    buffer_close(&rules->shared.key);
    file_layer_release(rules->file);
    rules_release(rules->lender);
    heap_free(NULL, rules);
}

// Takes the three references, of which the lender may be NULL.
static struct rules *rules_new(struct file_layer *file, json_t *overrides, struct rules *lender)
{
    struct rules *rules = heap_zeroed(NULL, sizeof *rules);
    rules->file = file;
    rules->overrides = overrides;
    rules->lender = lender;
    rules->fixed = json_object();
    return rules;
}

// The key of rules is a zero, with which no file's starts, their file's address, and then their
// overrides as JSON.
#define KEY_HEAD_BYTES (1 + sizeof(uintptr_t))

static struct buffer key_of(const struct file_layer *file, const json_t *overrides)
{
    struct buffer key = {0};
    BUFFER_PUSH(&key, (uint8_t){0});
    BUFFER_PUSH(&key, (uintptr_t){(uintptr_t)file});
    layer_spell(overrides, &key);
    return key;
}

static size_t bytes_beyond_the_tables(const struct rules *rules)
{
    bool has_archetypes =
        !rules->lender || rules->archetypes.json != rules->lender->archetypes.json;
    return (1 + (has_archetypes ? rules->archetypes.count : 0)) * sizeof *rules +
           layer_bytes(rules->overrides) + layer_bytes(rules->fixed) + rules->shared.key.size;
}

// Takes both references.
static struct rules *build(struct file_layer *file, json_t *overrides, struct fault *fault)
{
    struct buffer key = key_of(file, overrides);
    struct rules *rules = shared_find(buffer_text(&key));
    buffer_close(&key);
    if (rules) {
        file_layer_release(file);
        json_decref(overrides);
        return rules;
    }
    struct rules *lender = json_object_size(overrides) > 0
                               ? build(file_layer_retain(file), json_object(), &(struct fault){0})
                               : NULL;
    rules = rules_new(file, overrides, lender);
    struct rules *shared = NULL;
    if (rules_read(rules, NULL, fault)) {
        rules_derive(rules);
        rules->shared.key = key_of(file, overrides); // each is now in its usual spelling
        rules->shared.bytes += bytes_beyond_the_tables(rules);
        shared = shared_add(&rules->shared);
    }
    if (shared != rules)
        free_rules(rules);
    return shared;
}

json_t *rules_in_full(struct rules *rules)
{
    json_t *full = json_object();
    struct rules *again = rules_new(file_layer_retain(rules->file), json_incref(rules->overrides),
                                    rules_retain(rules));
    rules_read(again, full, &(struct fault){0});
    free_rules(again);
    return full;
}

struct rules *rules_default(void)
{
    struct fault fault;
    struct rules *rules = build(file_layer_of(json_object()), json_object(), &fault);
    assert(rules);
    return rules;
}

// Takes the references to `file` and `overrides`.
static struct rules *build_if(bool sound, struct file_layer *file, json_t *overrides,
                              struct fault *fault)
{
    if (sound)
        return build(file, overrides, fault);
    file_layer_release(file);
    json_decref(overrides);
    return NULL;
}

static bool merge_input(json_t *layer, json_t *changes, struct fault *fault)
{
    json_t *given = json_object();
    bool sound = layer_merge(given, changes, fault) && rules_check_lists(given, fault);
    json_decref(given);
    return sound && layer_merge(layer, changes, fault);
}

struct rules *rules_with(const struct rules *base, json_t *changes, struct fault *fault)
{
    json_t *overrides = json_deep_copy(base->overrides);
    return build_if(merge_input(overrides, changes, fault), file_layer_retain(base->file),
                    overrides, fault);
}

struct rules *rules_of_file(json_t *map, struct fault *fault)
{
    json_t *values = json_object();
    bool sound = merge_input(values, map, fault);
    return build_if(sound, file_layer_of(values), json_object(), fault);
}

struct rules *rules_with_file(struct rules *rules, struct rules *filed, bool begun, bool *whole,
                              struct fault *fault)
{
    *whole = true;
    if (rules->file == filed->file)
        return rules_retain(rules);
    struct rules *next =
        build(file_layer_retain(filed->file), json_deep_copy(rules->overrides), fault);
    const char *fixed = next && begun ? rules_fixed_difference(rules, next) : NULL;
    *whole = next && !fixed;
    if (!fixed)
        return next;
    rules_release(next);
    fault_set(fault, FAULT_CONFLICT, fixed, "it keeps the `%s` that it had at its first `t`",
              fixed);
    json_t *values = json_copy(filed->file->values);
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (rule->fixed && json_object_set(values, rule->name,
                                           json_object_get(rules->file->values, rule->name)) != 0)
            json_object_del(values, rule->name);
    }
    return build(file_layer_of(values), json_deep_copy(rules->overrides), fault);
}

struct rules *rules_retain(struct rules *rules)
{
    rules->shared.references++;
    return rules;
}

void rules_release(struct rules *rules)
{
    if (rules && shared_release(&rules->shared))
        free_rules(rules);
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

void rules_spell(const struct rules *rules, const struct file_layer *known, struct buffer *out)
{
    struct text overrides = buffer_text(&rules->shared.key);
    overrides = (struct text){overrides.data + KEY_HEAD_BYTES, overrides.size - KEY_HEAD_BYTES};
    if (json_object_size(rules->file->values) > 0) {
        buffer_add(out, text_of(BEFORE_THE_FILE));
        buffer_add(out, rules->file == known ? text_of(THE_KNOWN_FILE)
                                             : buffer_text(&rules->file->shared.key));
        buffer_add(out, text_of(json_object_size(rules->overrides) > 0 ? "," : ""));
        text_take_prefix(&overrides, "{");
    }
    buffer_add(out, overrides);
}

// A file that is in use need not be parsed again. If it finds one, `rest` gets the other JSON.
static struct file_layer *find_file_in(struct text spelling, struct file_layer *known,
                                       struct buffer *rest)
{
    if (!text_take_prefix(&spelling, BEFORE_THE_FILE))
        return NULL;
    struct file_layer *file = known && text_take_prefix(&spelling, THE_KNOWN_FILE)
                                  ? file_layer_retain(known)
                                  : file_layer_take(&spelling);
    if (!file)
        return NULL;
    text_take_prefix(&spelling, ",");
    buffer_add(rest, text_of("{"));
    buffer_add(rest, spelling);
    return file;
}

struct rules *rules_parse(struct text spelling, struct file_layer *known, struct fault *fault)
{
    struct buffer rest = {0};
    struct file_layer *file = find_file_in(spelling, known, &rest);
    spelling = file ? buffer_text(&rest) : spelling;
    json_t *layers = json_loadb(spelling.data, spelling.size, JSON_ALLOW_NUL, NULL);
    buffer_close(&rest);
    bool sound = true;
    if (!file) {
        json_t *values = json_object();
        json_t *filed = json_object_get(layers, FILE_KEY);
        sound = !filed || layer_merge(values, filed, fault);
        json_object_del(layers, FILE_KEY);
        file = file_layer_of(values);
    }
    json_t *overrides = json_object();
    sound = sound && layer_merge(overrides, layers, fault);
    json_decref(layers);
    return build_if(sound, file, overrides, fault);
}
