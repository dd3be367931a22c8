#include "server/daemon/rules/yaml.h"

#include "store/base.h"

#include <math.h>
#include <stdlib.h>
#include <yaml.h>

// An alias can stand for any amount, so what it expands to is counted.
#define MAX_VALUES 200000
#define MAX_DEPTH 24

struct converter {
    yaml_document_t document;
    struct yaml_reading *reading;
    struct buffer path;
    size_t value_count;
};

static json_t *refuse(struct converter *converter, const yaml_node_t *node, const char *problem)
{
    converter->reading->line = node->start_mark.line + 1;
    fault_set(&converter->reading->fault, FAULT_INVALID, NULL, "%s", problem);
    return NULL;
}

static struct text text_of_node(const yaml_node_t *node)
{
    return (struct text){(const char *)node->data.scalar.value, node->data.scalar.length};
}

static bool is_any_of(const char *word, const char *a, const char *b, const char *c)
{
    return strcmp(word, a) == 0 || strcmp(word, b) == 0 || strcmp(word, c) == 0;
}

static json_t *convert_scalar(const yaml_node_t *node)
{
    struct text text = text_of_node(node);
    if (node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return json_stringn(text.data, text.size);
    if (text.size == 0 || strcmp(text.data, "~") == 0 ||
        is_any_of(text.data, "null", "Null", "NULL"))
        return json_null();
    if (is_any_of(text.data, "true", "True", "TRUE") ||
        is_any_of(text.data, "false", "False", "FALSE"))
        return json_boolean(text.size == strlen("true"));
    char *end;
    double number = strtod(text.data, &end);
    if (*end || strspn(text.data, "0123456789+-.eE") < text.size || !isfinite(number))
        return json_stringn(text.data, text.size);
    return number == floor(number) && fabs(number) <= 0x1p53 ? json_integer((json_int_t)number)
                                                             : json_real(number);
}

static json_t *convert(struct converter *converter, int index, unsigned depth);

// Of several maps, the earlier wins.
static bool inherit(json_t *inherited, json_t *value)
{
    if (!json_is_array(value))
        return json_object_update(inherited, value) == 0;
    for (size_t i = json_array_size(value); i-- > 0;) {
        if (json_object_update(inherited, json_array_get(value, i)) != 0)
            return false;
    }
    return true;
}

// In `{a: b, c}`, YAML makes a key of `c`, where its writer probably meant a list.
static bool has_value(struct converter *converter, const yaml_node_pair_t *pair)
{
    const yaml_node_t *value = yaml_document_get_node(&converter->document, pair->value);
    return value->end_mark.index > value->start_mark.index ||
           refuse(converter, yaml_document_get_node(&converter->document, pair->key),
                  "a name between these braces has no value; a list goes in brackets, as [a, b]");
}

static bool add_pair(struct converter *converter, json_t *map, json_t *inherited,
                     const yaml_node_pair_t *pair, unsigned depth)
{
    const yaml_node_t *key = yaml_document_get_node(&converter->document, pair->key);
    if (key->type != YAML_SCALAR_NODE)
        return refuse(converter, key, "a key must be a name");
    const char *name = text_of_node(key).data;
    if (json_object_get(map, name))
        return refuse(converter, key, "this key is already in the same map; merge the two");
    bool merges = strcmp(name, "<<") == 0;
    struct buffer *path = &converter->path;
    size_t outer_size = path->size;
    if (!merges) {
        buffer_print(path, "%s%s%c", outer_size > 0 ? "." : "", name, '\0');
        json_object_set_new(converter->reading->lines, (const char *)path->data,
                            json_integer((json_int_t)key->start_mark.line + 1));
        path->size--;
    }
    json_t *value = convert(converter, pair->value, depth + 1);
    path->size = outer_size;
    if (!value || !merges)
        return value && json_object_set_new(map, name, value) == 0;
    bool merged = inherit(inherited, value);
    json_decref(value);
    return merged || refuse(converter, key, "`<<` takes a map, or a list of maps");
}

static json_t *convert_map(struct converter *converter, const yaml_node_t *node, unsigned depth)
{
    json_t *map = json_object();
    json_t *inherited = json_object();
    bool sound = true;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         sound && pair < node->data.mapping.pairs.top; pair++)
        sound =
            (node->data.mapping.style != YAML_FLOW_MAPPING_STYLE || has_value(converter, pair)) &&
            add_pair(converter, map, inherited, pair, depth);
    json_object_update_missing(map, inherited);
    json_decref(inherited);
    if (sound)
        return map;
    json_decref(map);
    return NULL;
}

static json_t *convert(struct converter *converter, int index, unsigned depth)
{
    const yaml_node_t *node = yaml_document_get_node(&converter->document, index);
    if (depth > MAX_DEPTH || ++converter->value_count > MAX_VALUES)
        return refuse(converter, node,
                      "this nests too deeply or holds too much; does an alias contain itself?");
    if (node->type == YAML_MAPPING_NODE)
        return convert_map(converter, node, depth);
    if (node->type == YAML_SCALAR_NODE) {
        json_t *value = convert_scalar(node);
        return value ? value : refuse(converter, node, "this is not valid UTF-8");
    }
    json_t *list = json_array();
    for (const yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        if (json_array_append_new(list, convert(converter, *item, depth + 1)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static size_t line_at(struct text text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++)
        line += text.data[i] == '\n';
    return line;
}

static bool load_document(yaml_parser_t *parser, struct text text, yaml_document_t *document,
                          struct yaml_reading *reading)
{
    if (yaml_parser_load(parser, document))
        return true;
    if (parser->error == YAML_READER_ERROR) {
        reading->line = line_at(text, parser->problem_offset);
        return fault_set(&reading->fault, FAULT_INVALID, NULL, "%s; save the file as UTF-8",
                         parser->problem);
    }
    reading->line = parser->problem_mark.line + 1;
    if (!parser->context)
        return fault_set(&reading->fault, FAULT_INVALID, NULL, "%s", parser->problem);
    return fault_set(&reading->fault, FAULT_INVALID, NULL, "%s, %s from line %zu%s",
                     parser->problem, parser->context, parser->context_mark.line + 1,
                     memchr(text.data, '\t', text.size) ? "; YAML is indented with spaces, not tabs"
                                                        : "");
}

struct yaml_reading yaml_read(struct text text)
{
    struct yaml_reading reading = {.lines = json_object()};
    struct converter converter = {.reading = &reading};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.size);
    yaml_document_t next;
    if (load_document(&parser, text, &converter.document, &reading)) {
        if (load_document(&parser, text, &next, &reading)) {
            if (yaml_document_get_root_node(&next))
                refuse(&converter, yaml_document_get_root_node(&next),
                       "a second document starts here; give only one");
            else
                reading.value = yaml_document_get_root_node(&converter.document)
                                    ? convert(&converter, 1, 0)
                                    : json_null();
            yaml_document_delete(&next);
        }
        yaml_document_delete(&converter.document);
    }
    yaml_parser_delete(&parser);
    buffer_close(&converter.path);
    return reading;
}

void yaml_reading_close(struct yaml_reading *reading)
{
    json_decref(reading->value);
    json_decref(reading->lines);
}

size_t yaml_line_of(const struct yaml_reading *reading, const char *path)
{
    char key[2 * sizeof reading->fault.field];
    snprintf(key, sizeof key, "%s", path);
    for (char *dot; !json_object_get(reading->lines, key) && (dot = strrchr(key, '.'));)
        *dot = '\0';
    return (size_t)json_integer_value(json_object_get(reading->lines, key));
}
