// `hearsay import` reads and checks a whole file into a spool, plans the order of its rows, and
// only then sends them.
#include "client/cli/import/lookalikes.h"
#include "client/cli/import/read.h"
#include "client/cli/import/send.h"

#include <unistd.h>

static enum exit_status run(struct import *import, struct cli *cli)
{
    const struct import_options *options = &import->options;
    import->file_name = options->path ? options->path : "standard input";
    if (!source_open(&import->source, options->path, options->encoding)) {
        import_fail(import, "%s", import->source.error.message);
        return EXIT_FAILED;
    }
    if (!spool_open(&import->spool)) {
        import_fail_spool(import);
        return EXIT_FAILED;
    }
    cli->options.on_refusal = import_on_refusal;
    cli->options.context = import;
    struct hearsay_error error;
    import->connection = hearsay_connect(&cli->options, &error);
    if (!import->connection)
        return print_error(cli, &error);
    return import_read(import) && import_plan(import) ? import_send(import) : EXIT_FAILED;
}

enum exit_status command_import(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        import_options_print(stdout);
        return EXIT_DONE;
    }
    static struct import import; // too large for the stack
    import.cli = cli;
    import.progress.on_terminal = isatty(STDERR_FILENO);
    import.problems = json_array();
    pack_init(&import.packed);
    enum exit_status status =
        import_options_read(&import.options, cli) ? run(&import, cli) : EXIT_USAGE;
    hearsay_close(import.connection);
    for (size_t i = 0; i < import.world_count; i++)
        json_decref(import.worlds[i].name);
    lookalikes_close(&import.ids);
    lookalikes_close(&import.tasks);
    free(import.planned);
    json_decref(import.problems);
    pack_close(&import.packed);
    spool_close(&import.spool);
    source_close(&import.source);
    import_options_close(&import.options);
    return status;
}
