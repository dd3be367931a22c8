// `hearsay import`: streams a file's rows, and waits until they are on disk.
#include "client/cli/cli.h"
#include "client/cli/rows.h"

#include <errno.h>
#include <unistd.h>

#define BAR_WIDTH 40

struct import {
    const char *file_name;
    struct rows rows;
    size_t refused;
    size_t first_turned_away; // a line; the daemon takes none after it
    bool on_terminal;
    int percent_shown;
};

static void clear_bar(struct import *import)
{
    if (import->percent_shown >= 0)
        fputs("\r\033[K", stderr);
    import->percent_shown = -1;
}

static void draw_bar(struct import *import, size_t sent)
{
    static const char full[BAR_WIDTH + 1] = "########################################";
    int percent = (int)(100 * sent / import->rows.count);
    if (!import->on_terminal || percent == import->percent_shown)
        return;
    import->percent_shown = percent;
    fprintf(stderr, "\r[%-*.*s] %3d%%  %zu of %zu rows", BAR_WIDTH, percent * BAR_WIDTH / 100, full,
            percent, sent, import->rows.count);
}

static void on_refusal(const struct hearsay_error *error, void *context)
{
    struct import *import = context;
    bool is_ours = error->seq >= 1 && error->seq <= import->rows.count;
    size_t line = is_ours ? import->rows.items[error->seq - 1].line : 0;
    if (++import->refused <= ROWS_MAX_REPORTED && !import->first_turned_away) {
        clear_bar(import);
        print_problem("%s:%zu: %s: %s", import->file_name, line, error->code, error->message);
    }
    if (!import->first_turned_away &&
        (strcmp(error->code, "overloaded") == 0 || strcmp(error->code, "storage_failed") == 0))
        import->first_turned_away = line;
}

static enum exit_status report(const struct cli *cli, const struct import *import, size_t sent)
{
    size_t imported = sent - import->refused;
    size_t refused = import->rows.count - imported;
    if (cli->json)
        printf("{\"imported\": %zu, \"refused\": %zu}\n", imported, refused);
    else
        printf("Imported %zu row%s.\n", imported, imported == 1 ? "" : "s");
    fflush(stdout);
    if (import->first_turned_away)
        print_problem("the daemon took nothing from line %zu on; import those lines once it has "
                      "recovered",
                      import->first_turned_away);
    else if (refused > 0)
        print_problem("%zu row%s refused; mend and import only those, or the rest are doubled",
                      refused, refused == 1 ? " was" : "s were");
    return refused > 0 ? EXIT_FAILED : EXIT_DONE;
}

static enum exit_status send_rows(struct cli *cli, struct import *import)
{
    cli->options.on_refusal = on_refusal;
    cli->options.context = import;
    struct hearsay *connection = cli_connect(cli);
    if (!connection)
        return EXIT_FAILED;
    bool sound = true;
    size_t sent = 0;
    while (sound && sent < import->rows.count && !import->first_turned_away) {
        const struct row *row = &import->rows.items[sent++];
        sound = hearsay_send_packed(connection, row->method->name,
                                    import->rows.packed.buffer.data + row->offset, row->size);
        draw_bar(import, sent);
    }
    sound = sound && hearsay_sync(connection);
    clear_bar(import);
    enum exit_status status =
        sound ? report(cli, import, sent) : print_error(cli, hearsay_last_error(connection));
    if (!sound)
        print_problem("the import was cut short, and only its first part may have been kept");
    hearsay_close(connection);
    return status;
}

enum exit_status command_import(struct cli *cli)
{
    if (cli->word_count != 1) {
        print_problem("usage: hearsay import FILE");
        return EXIT_USAGE;
    }
    bool piped = strcmp(cli->words[0], "-") == 0;
    struct import import = {.file_name = piped ? "standard input" : cli->words[0],
                            .on_terminal = isatty(STDERR_FILENO),
                            .percent_shown = -1};
    FILE *file = piped ? stdin : fopen(cli->words[0], "rb");
    if (!file) {
        print_problem("cannot open %s: %s", import.file_name, strerror(errno));
        return EXIT_FAILED;
    }
    bool sound = rows_read(&import.rows, file, import.file_name);
    fclose(file);
    enum exit_status status = sound ? send_rows(cli, &import) : EXIT_FAILED;
    rows_close(&import.rows);
    return status;
}
