// Finds each object in JSON Lines or in an array, so that jansson never holds more than one.
#include "client/cli/import/import.h"
#include "client/cli/spelling.h"

struct splitter {
    struct import *import;
    size_t array_line; // where the array around the rows opened, or 0 outside one
    bool skips_line;
    // The row that is open:
    struct pack text;
    size_t depth; // 0 between rows
    size_t line, indent;
    bool in_string, after_backslash;
    bool is_spread; // its first line holds only the brace
    char latest;    // outside strings, and not a space
};

static bool is_plain_name(const char *name)
{
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")];
}

// NULL if two keys differ only in their spelling.
static json_t *with_plain_keys(json_t *object)
{
    const char *key;
    json_t *value;
    bool are_plain = true;
    json_object_foreach (object, key, value)
        are_plain = are_plain && is_plain_name(key);
    if (are_plain)
        return object;
    json_t *fields = json_object();
    json_object_foreach (object, key, value) {
        char name[SPELLING_MAX];
        spelling_column(text_of(key), name);
        json_object_set(fields, name, value);
    }
    bool are_distinct = json_object_size(fields) == json_object_size(object);
    json_decref(object);
    if (!are_distinct)
        json_decref(fields);
    return are_distinct ? fields : NULL;
}

static void close_row(struct splitter *splitter)
{
    struct text text = pack_bytes(&splitter->text);
    json_error_t problem;
    json_t *object =
        json_loadb(text.data, text.size, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    json_t *fields = object ? with_plain_keys(object) : NULL;
    char reason[sizeof problem.text + 64];
    if (fields) {
        import_take_row(splitter->import, fields, NULL, splitter->line);
    } else if (object) {
        import_take_bad_row(splitter->import, splitter->line, "two keys are the same name");
    } else {
        snprintf(reason, sizeof reason, "not JSON: %s", problem.text);
        size_t lines_down = problem.line > 1 && splitter->is_spread ? (size_t)problem.line - 1 : 0;
        import_take_bad_row(splitter->import, splitter->line + lines_down, reason);
    }
    splitter->depth = 0;
}

// Gives how much of `text` belongs to the open row.
static size_t scan_row(struct splitter *splitter, struct text text)
{
    for (size_t i = 0; i < text.size; i++) {
        char letter = text.data[i];
        if (splitter->in_string) {
            splitter->in_string = letter != '"' || splitter->after_backslash;
            splitter->after_backslash = letter == '\\' && !splitter->after_backslash;
            continue;
        }
        splitter->in_string = letter == '"';
        if (letter != ' ' && letter != '\t')
            splitter->latest = letter;
        if (letter == '{')
            splitter->depth++;
        else if (letter == '}' && --splitter->depth == 0)
            return i + 1;
    }
    return text.size;
}

// Gives how much of `text` it has dealt with: nothing, if a row starts there.
static size_t scan_between(struct splitter *splitter, const struct piece *piece, struct text text)
{
    char letter = text.data[0];
    if (letter == '{') {
        pack_truncate(&splitter->text, 0);
        splitter->depth = 1;
        splitter->line = piece->line;
        splitter->indent = piece->text.size - text.size;
        splitter->in_string = splitter->after_backslash = false;
        splitter->is_spread = spelling_trim(text).size == 1;
        splitter->latest = letter;
        pack_raw(&splitter->text, text_of("{"));
    } else if (letter == '[' && !splitter->array_line) {
        splitter->array_line = piece->line;
    } else if (letter == ']' && splitter->array_line) {
        splitter->array_line = 0;
    } else if (letter != ',' && letter != ' ' && letter != '\t') {
        char reason[160];
        snprintf(reason, sizeof reason, "not JSON, or not an object: %.*s", TEXT_QUOTE(text));
        if (!import_is_remark(text))
            import_take_bad_row(splitter->import, piece->line, reason);
        // The rest of the line is lost, and the array's end may be in it.
        if (text_ends(spelling_trim(text), "]"))
            splitter->array_line = 0;
        splitter->skips_line = true;
    }
    return 1;
}

// A row that lacks a brace must not swallow the rows below it.
static bool starts_another_row(const struct splitter *splitter, struct text line)
{
    struct text text = spelling_trim(line);
    return text_starts(text, "{") && (size_t)(text.data - line.data) <= splitter->indent &&
           !(splitter->is_spread && strchr("[,:", splitter->latest));
}

static void scan_piece(struct splitter *splitter, const struct piece *piece)
{
    struct text text = piece->text;
    if (piece->starts_line && splitter->depth > 0 && starts_another_row(splitter, text))
        close_row(splitter);
    while (text.size > 0 && !splitter->skips_line) {
        if (splitter->depth == 0) {
            text = text_after(text, scan_between(splitter, piece, text));
            continue;
        }
        size_t size = scan_row(splitter, text);
        pack_raw(&splitter->text, (struct text){text.data, size});
        text = text_after(text, size);
        if (splitter->depth == 0)
            close_row(splitter);
    }
    if (!piece->ends_line)
        return;
    splitter->skips_line = splitter->in_string = splitter->after_backslash = false;
    if (splitter->depth > 0)
        pack_raw(&splitter->text, text_of("\n"));
}

void import_read_json(struct import *import, struct piece *piece)
{
    struct splitter splitter = {import};
    pack_init(&splitter.text);
    do {
        scan_piece(&splitter, piece);
        if (splitter.text.buffer.size > IMPORT_MAX_ROW_BYTES)
            import_fail(import, "has an object on line %zu that is larger than %zu MiB",
                        splitter.line, IMPORT_MAX_ROW_BYTES >> 20);
    } while (import_next_piece(import, piece));
    if (splitter.depth > 0)
        close_row(&splitter);
    if (splitter.array_line)
        import_take_bad_row(import, splitter.array_line,
                            "this array is never closed; is the file cut short?");
    pack_close(&splitter.text);
}
