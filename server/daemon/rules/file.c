#include "server/daemon/rules/file.h"

#include "server/daemon/rules/spaces.h"
#include "server/daemon/rules/yaml.h"
#include "server/methods/rules.h"
#include "server/service/log.h"
#include "server/service/rollout.h"

#include <strings.h>

#define MAX_FILE_BYTES ((size_t)1 << 20)
#define WRAPPER "rules" // as `configure` gives them

static bool read_whole(const char *path, struct buffer *bytes, struct fault *fault)
{
    FILE *file = fopen(path, "rbe");
    if (file)
        bytes->size = fread(buffer_reserve(bytes, MAX_FILE_BYTES + 1), 1, MAX_FILE_BYTES + 1, file);
    bool done = (file && !ferror(file)) || file_fault("read", path, fault);
    if (file)
        fclose(file);
    return done && (bytes->size <= MAX_FILE_BYTES ||
                    fault_set(fault, FAULT_TOO_LARGE, NULL,
                              "%s is over 1 MiB, which is the most that rules may take", path));
}

// Nearly all JSON is YAML, but not with tabs before it or with escaped surrogates. YAML would also
// take a missing comma for part of a string, so a file that is named JSON is read as JSON.
static void reread_as_json(struct yaml_reading *reading, struct text text)
{
    json_error_t error;
    json_decref(reading->value);
    reading->value = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &error);
    reading->line = (size_t)max_i64(error.line, 1);
    fault_set(&reading->fault, FAULT_INVALID, NULL, "%s", error.text);
}

static struct rules *rules_of_reading(struct yaml_reading *reading)
{
    json_t *map = reading->value;
    bool wrapped = json_object_size(map) == 1 && json_object_get(map, WRAPPER);
    if (wrapped)
        map = json_object_get(map, WRAPPER);
    struct fault *fault = &reading->fault;
    // An editor or a deployment may leave one so for a moment.
    if (json_is_null(map)) {
        fault_set(fault, FAULT_INVALID, NULL,
                  "the file has no rules in it; to return to the defaults, write {} in it");
        return NULL;
    }
    struct rules *rules = rules_of_file(map, fault);
    if (rules)
        return rules;
    char key[sizeof WRAPPER + sizeof fault->field];
    snprintf(key, sizeof key, "%s%s", wrapped ? WRAPPER "." : "", fault->field);
    reading->line = yaml_line_of(reading, key);
    rules_suggest(fault);
    return NULL;
}

struct rules *rules_file_read(const char *path, struct fault *fault)
{
    struct buffer bytes = {0};
    if (!read_whole(path, &bytes, fault)) {
        buffer_close(&bytes);
        return NULL;
    }
    struct buffer room = {0};
    struct text text = spaces_make_plain(buffer_text(&bytes), &room);
    struct yaml_reading reading = yaml_read(text);
    const char *ending = strrchr(path, '.');
    if (ending && strcasecmp(ending, ".json") == 0 && text_is_utf8(text) &&
        !json_is_null(reading.value))
        reread_as_json(&reading, text);
    if (!reading.value && text_take_prefix(&text, "```"))
        fault_set(&reading.fault, FAULT_INVALID, NULL, "remove the ``` lines round the rules");
    struct rules *rules = reading.value ? rules_of_reading(&reading) : NULL;
    if (!rules)
        fault_set(fault, FAULT_INVALID, NULL, "%s:%zu: %s", path,
                  reading.line > 0 ? reading.line : 1, reading.fault.message);
    yaml_reading_close(&reading);
    buffer_close(&room);
    buffer_close(&bytes);
    return rules;
}

void rules_file_keep(struct service *service)
{
    struct store *store = service->store;
    int64_t newest = 0;
    for (uint32_t i = 0; i < store->worlds.count; i++) {
        const struct stored_world *stored = store->worlds.by_name[i].stored;
        if (stored->row < newest || stored->world->rules->file == store->default_rules->file)
            continue;
        bool whole;
        struct rules *rules = rules_with_file(store->default_rules, stored->world->rules, false,
                                              &whole, &(struct fault){0});
        newest = stored->row;
        if (rules)
            rollout_set_rules(service, rules);
    }
    if (newest > 0)
        log_line(LOG_WARNING, "--rules was not given, so the rules of the last file are kept; to "
                              "clear them, give a file that holds {}");
}

void rules_file_reload(struct service *service, const char *path)
{
    if (!path) {
        log_line(LOG_WARNING, "there is nothing to reload, as --rules was not given");
        return;
    }
    struct fault fault;
    struct rules *rules = rules_file_read(path, &fault);
    if (!rules) {
        log_line(LOG_ERROR, "the old rules stay: %s", fault.message);
        return;
    }
    rollout_begin(service, rules);
    log_line(LOG_INFO, "reloaded the rules from %s", path);
}
