#include "client/cli/import/read.h"

#include "client/cli/import/header.h"
#include "client/cli/import/records.h"
#include "client/cli/import/rows.h"
#include "client/cli/spelling.h"

// Titles and notes, not counting blank lines.
#define MAX_LINES_ABOVE 100

static bool next_piece(struct import *import, struct piece *piece)
{
    struct source *source = &import->source;
    if (import->failed || !source_next(source, piece)) {
        if (source->error.code != RPC_OK)
            import_fail(import, "%s", source->error.message);
        return false;
    }
    if (import->progress.on_terminal && (piece->line % 1024 == 0 || !piece->ends_line))
        progress_reading(&import->progress, source_offset(source), source->file_size, piece->line);
    return true;
}

// A comment or a code fence.
static bool is_remark(struct text text)
{
    return text_starts(text, "//") || text_starts(text, "#") || text_starts(text, "```");
}

// ---- JSON Lines, or an array ----

// Finds each object, so that jansson never holds more than one.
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
        if (!is_remark(text))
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

// It starts at `piece`.
static void read_json(struct import *import, struct piece *piece)
{
    struct splitter splitter = {import};
    pack_init(&splitter.text);
    do {
        scan_piece(&splitter, piece);
        if (splitter.text.buffer.size > IMPORT_MAX_ROW_BYTES)
            import_fail(import, "has an object on line %zu that is larger than %zu MiB",
                        splitter.line, IMPORT_MAX_ROW_BYTES >> 20);
    } while (next_piece(import, piece));
    if (splitter.depth > 0)
        close_row(&splitter);
    if (splitter.array_line)
        import_take_bad_row(import, splitter.array_line,
                            "this array is never closed; is the file cut short?");
    pack_close(&splitter.text);
}

// ---- The rows under a table's header ----

struct table {
    struct import *import;
    const struct header *header;
    struct record record;
    size_t line; // where the record starts
};

// How many cells there are up to the last that holds something.
static size_t used_width(const json_t *cells)
{
    size_t width = json_array_size(cells);
    while (width > 0 && json_string_length(json_array_get(cells, width - 1)) == 0)
        width--;
    return width;
}

static void take_record(struct table *table)
{
    const struct header *header = table->header;
    const json_t *cells = table->record.cells;
    size_t width = used_width(cells);
    const char *problem = NULL;
    if (table->record.has_stray_quote)
        problem = "a quoted cell is not closed, or holds a quote that is not doubled";
    else if (width > json_array_size(header->cells))
        problem = "it has more cells than the header; put quotes around one that holds a separator";
    if (problem) {
        import_take_bad_row(table->import, table->line, problem);
        return;
    }
    // Joined files repeat the header.
    if (width == 0 || json_equal(cells, header->cells) ||
        (width == 1 && text_is(text_of_json(json_array_get(cells, 0)), "```")))
        return;
    json_t *fields = json_object();
    for (size_t i = 0; i < width; i++) {
        const char *name = json_string_value(json_array_get(header->names, i));
        if (name && json_string_length(json_array_get(cells, i)) > 0)
            json_object_set_nocheck(fields, name, json_array_get(cells, i));
    }
    // Where semicolons separate cells, a point often separates thousands.
    import_take_row(table->import, fields, header->separator == ';' ? ",." : ",", table->line);
}

static void read_table(struct import *import, const struct header *header)
{
    struct table table = {import, header};
    record_open(&table.record, header->separator);
    for (struct piece piece;
         table.record.size <= IMPORT_MAX_ROW_BYTES && next_piece(import, &piece);) {
        if (table.record.size == 0)
            table.line = piece.line;
        record_feed(&table.record, piece.text, piece.ends_line);
        if (table.record.is_whole && table.record.has_stray_quote && piece.line > table.line)
            break;
        if (table.record.is_whole) {
            take_record(&table);
            record_restart(&table.record);
        }
    }
    // It may have swallowed good rows, so not even --skip-bad can go on.
    if (table.record.size > 0)
        import_fail(import, "has a quote on line %zu that is never properly closed", table.line);
    record_close(&table.record);
}

// ---- Finding where the rows start ----

// "[Export]" is a title.
static bool starts_json(struct text line)
{
    bool is_array = text_starts(line, "[");
    struct text rest = spelling_trim(text_after(line, is_array));
    return text_starts(rest, "{") || (is_array && (rest.size == 0 || text_is(rest, "]")));
}

static void read_rows(struct import *import)
{
    struct header likeliest = {0};
    struct rpc_error lack = {.message = "is empty"};
    size_t stray_lines[MAX_LINES_ABOVE];
    size_t stray_count = 0;
    for (struct piece piece; stray_count < MAX_LINES_ABOVE && next_piece(import, &piece);) {
        struct text line = spelling_trim(piece.text);
        if (!piece.starts_line || line.size == 0)
            continue;
        if (memchr(line.data, '\0', line.size)) {
            import_fail(import,
                        "has zero bytes on line %zu, so it is not %s text; " SOURCE_ENCODING_ADVICE,
                        piece.line, import->source.encoding);
            break;
        }
        // Below what may be a header, a brace is more likely the start of a cell.
        if (starts_json(line) && likeliest.known_count == 0) {
            for (size_t i = 0; i < stray_count; i++)
                import_take_bad_row(import, stray_lines[i], "not JSON, or not an object");
            read_json(import, &piece);
            lack.message[0] = '\0';
            break;
        }
        if (text_starts(line, "# "))
            piece.text = text_after(line, 2); // as NumPy marks a header
        struct header header = header_try(&import->options, &piece);
        struct rpc_error error;
        if (header_is_enough(&header, &import->options, &error)) {
            if (header_accept(&header, import))
                read_table(import, &header);
            header_close(&header);
            lack.message[0] = '\0';
            break;
        }
        if (!is_remark(line))
            stray_lines[stray_count++] = piece.line;
        if (is_remark(line) || (likeliest.line && !header_is_better(&header, &likeliest))) {
            header_close(&header);
            continue;
        }
        header_close(&likeliest);
        likeliest = header;
        lack = error;
    }
    header_close(&likeliest);
    if (lack.message[0])
        import_fail(import, "%s", lack.message);
}

bool import_read(struct import *import)
{
    read_rows(import);
    progress_clear(&import->progress);
    if (import->failed)
        return false;
    if (import->row_count == 0)
        return import_fail(import, "has no rows");
    if (import->survey.has_several_zones)
        import_note(import, "has several time zones; each time is taken as its own clock shows it");
    return true;
}
