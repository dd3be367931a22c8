#include "store/rules/phrasebook.h"

#include "store/base/heap.h"
#include "store/rules/rule_table.h"

#define NPC_SLOTS "I me my"

struct phrasebook {
    json_t *json; // the tables, and the wordings that were given
    const json_t *tables[PHRASE_TABLE_COUNT];
    const char *wordings[WORDING_COUNT];
};

static const struct {
    const char *key, *slots, *english;
} wordings[] = {
#define WORDING(key, slots, english) {#key, slots, english},
#include "store/rules/wording.def"
#undef WORDING
};

// An entry that is a map must have the first of its forms.
static const struct table_shape {
    const char *key, *slots, *forms;
} shapes[PHRASE_TABLE_COUNT] = {
    [PHRASES_TASKS] = {"tasks", TASK_SLOTS, "did do doing does"},
    [PHRASES_OBJECTS] = {"objects", "", "name a object at plural"},
    [PHRASES_PARTS] = {"parts", "", "name names in every"},
    [PHRASES_WEEKDAYS] = {"weekdays", "", NULL},
    [PHRASES_MONTHS] = {"months", "", NULL},
    [PHRASES_SEASONS] = {"seasons", "", NULL},
    [PHRASES_ATTRIBUTES] = {"attributes", ATTRIBUTE_SLOTS, NULL},
};

// The name of a rule inside `phrases`, for a refusal.
struct path {
    char name[sizeof(struct fault){0}.field];
};

static struct path path_to(const char *outer, const char *key)
{
    char whole[2 * sizeof(struct path)];
    snprintf(whole, sizeof whole, "%s.%.*s", outer, TEXT_QUOTE(text_of(key)));
    struct path path = {0};
    memcpy(path.name, whole, text_cut(text_of(whole), sizeof path.name - 1).size);
    return path;
}

static bool refuse(const char *name, json_t *value, const char *expected, struct fault *fault)
{
    return rule_refuse(&(struct rule){name}, value, expected, fault) != NULL;
}

int slot_number(const char *slots, struct text name)
{
    for (int number = 0; *slots; number++) {
        size_t size = strcspn(slots, " ");
        if (text_equal((struct text){slots, size}, name))
            return number;
        slots += size + (slots[size] != '\0');
    }
    return -1;
}

// `at` is on an opening brace or bracket. Returns its closing one, or NULL with a fault.
static const char *check_gap(const char *name, const char *at, const char *slots,
                             struct fault *fault)
{
    struct text inside = {at + 1, strcspn(at + 1, "{}[]")};
    const char *end = inside.data + inside.size;
    size_t bars = 0;
    for (size_t i = 0; i < inside.size; i++)
        bars += inside.data[i] == '|';
    if (*at == '{' && *end == '}') {
        if (slot_number(slots, inside) >= 0 || slot_number(NPC_SLOTS, inside) >= 0)
            return end;
        fault_set(fault, FAULT_INVALID, name,
                  "the rule `%s` has {%.*s}, but it can only have these in braces: %s%s" NPC_SLOTS,
                  name, TEXT_QUOTE(inside), slots, *slots ? " " : "");
        return NULL;
    }
    if (*at == '[' && *end == ']' && bars >= 1 && bars <= 4)
        return end;
    fault_set(fault, FAULT_INVALID, name,
              "the rule `%s` has a stray `%c`; write a slot as {name}, and a word that agrees with "
              "its subject as [first|third] or [first|third|plural], which may go on with "
              "|past and |past plural",
              name, *at);
    return NULL;
}

static bool check_phrase(const char *name, json_t *value, const char *slots, bool may_be_empty,
                         struct fault *fault)
{
    const char *phrase = json_string_value(value);
    size_t size = json_string_length(value);
    if (!phrase || size > PHRASE_MAX_BYTES || (size == 0 && !may_be_empty))
        return refuse(name, value,
                      may_be_empty ? "a string of up to 512 bytes" : "a string of 1 to 512 bytes",
                      fault);
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)phrase[i] < ' ')
            return refuse(name, value, "one line, without control characters", fault);
    }
    for (const char *at = phrase; (at = strpbrk(at, "{}[]")); at++) {
        at = check_gap(name, at, slots, fault);
        if (!at)
            return false;
    }
    return true;
}

static bool check_entry(const char *name, json_t *entry, const struct table_shape *shape,
                        struct fault *fault)
{
    if (!json_is_object(entry) || !shape->forms)
        return check_phrase(name, entry, shape->slots, false, fault);
    bool has_first = false;
    for (void *at = json_object_iter(entry); at; at = json_object_iter_next(entry, at)) {
        const char *form = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        struct path path = path_to(name, form);
        int number = slot_number(shape->forms, text_of(form));
        has_first |= number == 0;
        if (number < 0)
            return fault_set(fault, FAULT_INVALID, path.name,
                             "there is no rule `%s`; the forms in `phrases.%s` are: %s", path.name,
                             shape->key, shape->forms);
        if (strcmp(form, "plural") == 0
                ? !json_is_boolean(value) && !refuse(path.name, value, "true or false", fault)
                : !check_phrase(path.name, value, shape->slots, false, fault))
            return false;
    }
    return has_first || fault_set(fault, FAULT_INVALID, name, "the rule `%s` needs `%.*s`", name,
                                  (int)strcspn(shape->forms, " "), shape->forms);
}

static bool check_map(const char *name, json_t *map, struct fault *fault)
{
    bool is_empty_list = json_is_array(map) && json_array_size(map) == 0; // Lua's empty map
    return is_empty_list || (json_is_object(map) && json_object_size(map) <= PHRASES_MAX) ||
           refuse(name, map, "a map of up to 4,096 names", fault);
}

static bool check_wording(const char *name, const char *key, json_t *value, struct fault *fault)
{
    for (size_t i = 0; i < WORDING_COUNT; i++) {
        if (strcmp(key, wordings[i].key) == 0)
            return check_phrase(name, value, wordings[i].slots, true, fault);
    }
    return fault_set(fault, FAULT_INVALID, name,
                     "there is no rule `%s`; `configure` without `rules` lists all of "
                     "`phrases.words`",
                     name);
}

static bool check_table(const char *key, json_t *table, struct fault *fault)
{
    struct path path = path_to("phrases", key);
    const struct table_shape *shape = NULL;
    for (size_t i = 0; i < PHRASE_TABLE_COUNT; i++)
        shape = strcmp(key, shapes[i].key) == 0 ? &shapes[i] : shape;
    if (!shape && strcmp(key, "words") != 0)
        return fault_set(fault, FAULT_INVALID, path.name,
                         "there is no rule `%s`; `phrases` has `tasks`, `objects`, `parts`, "
                         "`weekdays`, `months`, `seasons`, `attributes` and `words`",
                         path.name);
    if (!check_map(path.name, table, fault))
        return false;
    for (void *at = json_object_iter(table); at; at = json_object_iter_next(table, at)) {
        const char *name = json_object_iter_key(at);
        struct path inner = path_to(path.name, name);
        if (shape ? !check_entry(inner.name, json_object_iter_value(at), shape, fault)
                  : !check_wording(inner.name, name, json_object_iter_value(at), fault))
            return false;
    }
    return true;
}

// Lua's empty map is a list.
static json_t *table_from(json_t *given)
{
    return json_is_object(given) ? rule_sorted_copy(given) : json_object();
}

static struct phrasebook *phrasebook_of(json_t *value)
{
    struct phrasebook *book = heap_zeroed(NULL, sizeof *book);
    book->json = json_object();
    for (size_t i = 0; i < PHRASE_TABLE_COUNT; i++) {
        json_t *table = table_from(json_object_get(value, shapes[i].key));
        json_object_set_new(book->json, shapes[i].key, table);
        book->tables[i] = table;
    }
    json_t *words = table_from(json_object_get(value, "words"));
    json_object_set_new(book->json, "words", words);
    for (size_t i = 0; i < WORDING_COUNT; i++) {
        const char *given = phrasebook_form(words, wordings[i].key);
        book->wordings[i] = given ? given : wordings[i].english;
    }
    return book;
}

json_t *phrasebook_in_full(const struct phrasebook *book)
{
    json_t *words = json_object();
    for (size_t i = 0; i < WORDING_COUNT; i++)
        json_object_set_new(words, wordings[i].key, json_string(book->wordings[i]));
    json_t *whole = json_copy(book->json);
    json_object_set_new(whole, "words", words);
    return whole;
}

json_t *rule_read_phrases(const struct rule *rule, json_t *value, struct rules *rules,
                          struct fault *fault)
{
    if (!check_map(rule->name, value, fault))
        return NULL;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (!check_table(json_object_iter_key(at), json_object_iter_value(at), fault))
            return NULL;
    }
    rules->phrases = phrasebook_of(value);
    return phrasebook_in_full(rules->phrases);
}

void phrasebook_free(struct phrasebook *book)
{
    if (book)
        json_decref(book->json);
    heap_free(NULL, book);
}

const char *phrasebook_wording(const struct phrasebook *book, enum wording wording)
{
    return book->wordings[wording];
}

const char *wording_slots(enum wording wording)
{
    return wordings[wording].slots;
}

const json_t *phrasebook_find(const struct phrasebook *book, enum phrase_table table,
                              struct text name)
{
    if (json_object_size(book->tables[table]) == 0 || name.size == 0 ||
        memchr(name.data, '\0', name.size))
        return NULL;
    char *key = memcpy(heap_zeroed(NULL, name.size + 1), name.data, name.size);
    const json_t *entry = json_object_get(book->tables[table], key);
    heap_free(NULL, key);
    return entry;
}
