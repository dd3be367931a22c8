#include "client/cli/import/records.h"

#include "client/cli/import/cells.h"
#include "client/cli/spelling.h"

static void add_cell(void *bytes, size_t size, void *context)
{
    struct record *record = context;
    if (json_array_size(record->cells) < RECORD_MAX_CELLS)
        json_array_append_new(record->cells, cell_tidied((struct text){bytes ? bytes : "", size}));
}

static void end_record(int last_letter, void *context)
{
    (void)last_letter;
    ((struct record *)context)->is_whole = true;
}

#define OPTIONS (CSV_STRICT | CSV_REPALL_NL)

void record_open(struct record *record, char separator)
{
    *record = (struct record){.cells = json_array()};
    csv_init(&record->parser, OPTIONS);
    csv_set_delim(&record->parser, (unsigned char)separator);
    csv_set_blk_size(&record->parser, (size_t)64 << 10);
}

void record_close(struct record *record)
{
    csv_free(&record->parser);
    json_decref(record->cells);
}

void record_restart(struct record *record)
{
    csv_fini(&record->parser, NULL, NULL, NULL);
    json_array_clear(record->cells);
    record->size = 0;
    record->is_whole = record->has_stray_quote = false;
}

// A quote inside a bare cell, as in `a 5" nail`, is only a letter. One inside a quoted cell hides
// where that ends.
static void parse(struct record *record, struct text text)
{
    struct csv_parser *parser = &record->parser;
    while (text.size > 0 && !record->has_stray_quote) {
        text =
            text_after(text, csv_parse(parser, text.data, text.size, add_cell, end_record, record));
        record->has_stray_quote = text.size > 0 && parser->quoted;
        if (text.size > 0 && !record->has_stray_quote) {
            csv_set_opts(parser, OPTIONS & ~CSV_STRICT);
            csv_parse(parser, text.data, 1, add_cell, end_record, record);
            csv_set_opts(parser, OPTIONS);
            text = text_after(text, 1);
        }
    }
}

void record_feed(struct record *record, struct text text, bool ends_line)
{
    record->size += text.size + ends_line;
    parse(record, text);
    if (ends_line)
        parse(record, text_of("\n"));
    record->is_whole |= ends_line && record->has_stray_quote;
}
