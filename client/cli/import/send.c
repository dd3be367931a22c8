// Streams the rows in their turns, and waits until they are on disk.
#include "client/cli/import/import.h"

void import_on_refusal(const struct hearsay_error *error, void *context)
{
    struct import *import = context;
    uint64_t turn = error->seq - (uint64_t)import->seq_before - 1;
    struct row row = {0};
    if (turn < import->turn_count)
        spool_peek(&import->spool, import->turns[turn].offset, &row);
    import->refused++;
    if (import->first_turned_away)
        return;
    char reason[sizeof error->code + sizeof error->message + 2];
    snprintf(reason, sizeof reason, "%s: %s", error->code, error->message);
    import_report_row(import, row.line, reason);
    if (error_is(error, "overloaded") || error_is(error, "storage_failed") ||
        error_is(error, "stale_timeline"))
        import->first_turned_away = row.line;
}

static bool call(struct import *import, const struct destination *world, const char *method,
                 json_t *args)
{
    json_t *result = destination_call(world, import->connection, method, args);
    json_decref(result);
    // Every earlier refusal has come by now, and the call may have taken a `seq` of its own.
    import->seq_before = (int64_t)hearsay_last_seq(import->connection) - (int64_t)import->sent;
    return result != NULL;
}

static bool set_epochs(struct import *import)
{
    for (size_t i = 0; i < import->world_count; i++) {
        const struct destination *world = &import->worlds[i];
        char epoch[DATE_TEXT_SIZE];
        date_spell(world->epoch_day, epoch);
        if (world->is_epoch_new &&
            !call(import, world, "configure", json_pack("{s:{s:s}}", "rules", "epoch", epoch)))
            return import_fail_call(import);
    }
    return true;
}

static bool send_row(struct import *import, const struct row *row)
{
    struct destination *world = &import->worlds[row->world];
    int64_t ticks[ROW_TIMES];
    struct rpc_error unused;
    destination_ticks(world, row, import->date_order, ticks, &unused);
    struct gap gap;
    if (import->options.allow_gaps && destination_find_gap(world, row, ticks, &gap) &&
        !call(import, world, "advance",
              json_pack("{s:I, s:b}", "t", (json_int_t)ticks[TIME_T], "force", true)))
        return false;
    destination_pass(world, row, ticks[TIME_T]);

    struct pack *packed = &import->packed;
    pack_truncate(packed, 0);
    pack_raw(packed, (struct text){import->spool.bytes, row->size});
    for (size_t i = 0; i < ROW_TIMES; i++) {
        if (ticks[i] >= 0) {
            pack_string(packed, row_time_names[i]);
            pack_int(packed, ticks[i]);
        }
    }
    import->sent++;
    return hearsay_send_packed(import->connection, methods[row->method].name, packed->buffer.data,
                               packed->buffer.size);
}

static bool send_rows(struct import *import)
{
    import->seq_before = (int64_t)hearsay_last_seq(import->connection);
    while (import->sent < import->turn_count && !import->first_turned_away) {
        struct row row;
        if (!spool_read(&import->spool, import->turns[import->sent].offset, &row))
            return import_fail_spool(import);
        if (!send_row(import, &row))
            return import_fail_call(import);
        progress_sending(&import->progress, import->sent, import->turn_count);
    }
    return hearsay_sync(import->connection) || import_fail_call(import);
}

static void print_summary(const struct import *import, size_t imported)
{
    char epoch[DATE_TEXT_SIZE];
    const struct destination *world = import->worlds;
    date_spell(world->epoch_day, epoch);
    bool has_dates = import->survey.has_dates && import->world_count == 1 && world->has_epoch;
    if (import->cli->json) {
        json_t *summary = json_pack("{s:I, s:I, s:I, s:s*, s:O}", "imported", (json_int_t)imported,
                                    "refused", (json_int_t)(import->turn_count - imported),
                                    "skipped", (json_int_t)import->bad_count, "epoch",
                                    has_dates ? epoch : NULL, "problems", import->problems);
        print_json(import->cli, summary);
        json_decref(summary);
        return;
    }
    printf("Imported %zu row%s", imported, plural(imported));
    if (import->bad_count > 0)
        printf(", and skipped %zu", import->bad_count);
    if (has_dates)
        printf(". Day 0 is %s %s", date_weekday_names[date_weekday(world->epoch_day)], epoch);
    puts(".");
}

enum exit_status import_send(struct import *import)
{
    if (!set_epochs(import))
        return EXIT_FAILED;
    if (!send_rows(import)) {
        print_problem("the import was cut short, and only its first part may have been kept");
        return EXIT_FAILED;
    }
    progress_clear(&import->progress);
    size_t refused = import->refused;
    print_summary(import, import->sent - refused);
    fflush(stdout);
    if (import->first_turned_away)
        print_problem("the daemon took nothing from line %zu on, in order of time; import those "
                      "rows once it has recovered",
                      import->first_turned_away);
    else if (refused > 0)
        print_problem("%zu row%s refused; mend and import only those, or the rest are doubled",
                      refused, refused == 1 ? " was" : "s were");
    bool is_excused =
        import->options.skip_bad && !import->first_turned_away && refused < import->sent;
    return refused == 0 || is_excused ? EXIT_DONE : EXIT_FAILED;
}
