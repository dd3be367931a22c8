// Finds where a file's rows start, and which form they have.
#include "client/cli/import/header.h"
#include "client/cli/spelling.h"

// Titles and notes, not counting blank lines.
#define MAX_LINES_ABOVE 100

bool import_next_piece(struct import *import, struct piece *piece)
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

bool import_is_remark(struct text text)
{
    return text_starts(text, "//") || text_starts(text, "#") || text_starts(text, "```");
}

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
    for (struct piece piece; stray_count < MAX_LINES_ABOVE && import_next_piece(import, &piece);) {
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
            import_read_json(import, &piece);
            lack.message[0] = '\0';
            break;
        }
        if (text_starts(line, "# "))
            piece.text = text_after(line, 2); // as NumPy marks a header
        struct header header = header_try(&import->options, &piece);
        struct rpc_error error;
        if (header_is_enough(&header, &import->options, &error)) {
            if (header_accept(&header, import))
                import_read_table(import, &header);
            header_close(&header);
            lack.message[0] = '\0';
            break;
        }
        if (!import_is_remark(line))
            stray_lines[stray_count++] = piece.line;
        if (import_is_remark(line) || (likeliest.line && !header_is_better(&header, &likeliest))) {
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
