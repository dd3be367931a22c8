// The rows under a table's header.
#include "client/cli/import/header.h"
#include "client/cli/import/records.h"
#include "client/cli/spelling.h"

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

void import_read_table(struct import *import, const struct header *header)
{
    struct table table = {import, header};
    record_open(&table.record, header->separator);
    for (struct piece piece;
         table.record.size <= IMPORT_MAX_ROW_BYTES && import_next_piece(import, &piece);) {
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
