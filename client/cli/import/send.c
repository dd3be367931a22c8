#include "client/cli/import/send.h"

#include <inttypes.h>

// ---- Planning ----

// Finds each world's earliest date, among the rows that can load.
static bool find_first_days(struct import *import, int64_t first_days[IMPORT_MAX_WORLDS])
{
    struct row row;
    for (uint64_t at = 0; at < import->spool.size; at = import->spool.position) {
        if (!spool_read(&import->spool, at, &row))
            return import_fail_spool(import);
        const struct stamp *t = &row.times[TIME_T];
        const struct stamp *end =
            &row.times[row.times[TIME_UNTIL].kind == STAMP_NONE ? TIME_END : TIME_UNTIL];
        int64_t ms = (t->kind == STAMP_DATE ? t : end)->value[import->date_order];
        if ((t->kind == STAMP_DATE || end->kind == STAMP_DATE) && ms != DATE_NONE &&
            (row.times[TIME_END].kind != STAMP_DATE || end->value[import->date_order] >= ms) &&
            date_day(ms) < first_days[row.world])
            first_days[row.world] = date_day(ms);
    }
    return true;
}

static bool choose_epoch(struct import *import, struct destination *world, int64_t first_day)
{
    const struct import_options *options = &import->options;
    if (first_day == INT64_MAX && !options->has_epoch)
        return true;
    if (!world->has_rules)
        return import_fail(import, "needs the world's calendar and epoch, which are rules; give "
                                   "the admin token with --token-file FILE");
    char epoch[DATE_TEXT_SIZE];
    date_spell(world->epoch_day, epoch);
    if (world->has_epoch)
        return !options->has_epoch || options->epoch_day == world->epoch_day ||
               import_fail(import, "cannot have that --epoch: the world already counts from %s",
                           epoch);
    world->has_epoch = world->is_epoch_new = true;
    world->epoch_day = options->has_epoch
                           ? options->epoch_day
                           : first_day - (date_weekday(first_day) - world->first_weekday + 7) % 7;
    if (date_weekday(world->epoch_day) != world->first_weekday)
        import_note(import, "will have its weekdays shifted: --epoch is a %s, but t = 0 is a %s",
                    date_weekday_names[date_weekday(world->epoch_day)],
                    date_weekday_names[world->first_weekday]);
    return true;
}

static bool settle_dates(struct import *import)
{
    struct rpc_error error;
    if (!times_settle(&import->survey, &import->options, &import->date_order, &error))
        return import_fail(import, "%s", error.message);
    int64_t first_days[IMPORT_MAX_WORLDS];
    for (size_t i = 0; i < IMPORT_MAX_WORLDS; i++)
        first_days[i] = INT64_MAX;
    if (import->survey.has_dates && !find_first_days(import, first_days))
        return false;
    for (size_t i = 0; i < import->world_count; i++) {
        if (!choose_epoch(import, &import->worlds[i], first_days[i]))
            return false;
    }
    return true;
}

static void report_bad(struct import *import, size_t line, const char *reason)
{
    import->bad_count++;
    import_report_row(import, line, reason);
}

static bool check_length(const struct destination *world, const int64_t ticks[ROW_TIMES],
                         struct rpc_error *error)
{
    int64_t length = ticks[TIME_T] >= 0 ? ticks[TIME_END] - ticks[TIME_T] : 0;
    double days = destination_excess(world, length, world->max_jump_days);
    return days == 0 || rpc_fail(error, RPC_CLOCK_JUMP, "end",
                                 "`end` is %.1f days after `t`, and `max_jump_days` is %" PRId64,
                                 days, world->max_jump_days);
}

static int compare_planned(const void *a, const void *b)
{
    const struct planned_row *one = a;
    const struct planned_row *other = b;
    if (one->t != other->t)
        return one->t < other->t ? -1 : 1;
    return one->offset < other->offset ? -1 : one->offset > other->offset;
}

static bool order_rows(struct import *import)
{
    import->planned = malloc(import->row_count * sizeof *import->planned);
    if (!import->planned)
        return import_fail(import, "has more rows than there is memory for; split it");
    int64_t t = -1;
    bool is_sorted = true;
    struct row row;
    for (uint64_t at = 0; at < import->spool.size; at = import->spool.position) {
        if (!spool_read(&import->spool, at, &row))
            return import_fail_spool(import);
        const struct destination *world = &import->worlds[row.world];
        struct rpc_error error;
        int64_t ticks[ROW_TIMES];
        if (row.method == METHOD_COUNT) {
            snprintf(error.message, sizeof error.message, "%.*s", (int)row.size,
                     import->spool.bytes);
        } else if (destination_ticks(world, &row, import->date_order, ticks, &error) &&
                   check_length(world, ticks, &error)) {
            is_sorted = is_sorted && (ticks[TIME_T] < 0 || ticks[TIME_T] >= t);
            t = ticks[TIME_T] < 0 ? t : ticks[TIME_T];
            import->planned[import->planned_count++] = (struct planned_row){t, at};
            continue;
        }
        report_bad(import, row.line, error.message);
    }
    if (!is_sorted)
        qsort(import->planned, import->planned_count, sizeof *import->planned, compare_planned);
    return true;
}

static void report_gap(struct import *import, const struct destination *world, size_t line,
                       const struct gap *gap)
{
    char earlier[32] = "the world's clock";
    if (world->clock_line)
        snprintf(earlier, sizeof earlier, "line %zu", world->clock_line);
    char reason[256];
    snprintf(reason, sizeof reason,
             "`%s` is %.1f days after %s, and `%s` is %" PRId64
             "; if that gap is real, give --allow-gaps",
             row_time_names[gap->time], gap->days,
             world->has_clock ? earlier : "the memories that have no `t`, which are dated 0",
             gap->rule, gap->max_days);
    import_report_row(import, line, reason);
}

// Runs each world's clock through the rows, on a copy. Every row past a gap is bad, but only the
// first is worth a message.
static bool drop_rows_past_gaps(struct import *import)
{
    static struct destination worlds[IMPORT_MAX_WORLDS];
    bool is_past_gap[IMPORT_MAX_WORLDS] = {0};
    memcpy(worlds, import->worlds, import->world_count * sizeof *worlds);
    size_t kept = 0;
    for (size_t i = 0; i < import->planned_count; i++) {
        struct row row;
        if (!spool_read(&import->spool, import->planned[i].offset, &row))
            return import_fail_spool(import);
        int64_t ticks[ROW_TIMES];
        struct rpc_error unused;
        destination_ticks(&worlds[row.world], &row, import->date_order, ticks, &unused);
        struct gap gap;
        if (!destination_find_gap(&worlds[row.world], &row, ticks, &gap)) {
            destination_pass(&worlds[row.world], &row, ticks[TIME_T]);
            is_past_gap[row.world] = false;
            import->planned[kept++] = import->planned[i];
        } else if (!is_past_gap[row.world]) {
            is_past_gap[row.world] = true;
            report_gap(import, &worlds[row.world], row.line, &gap);
        }
    }
    size_t dropped = import->planned_count - kept;
    import->bad_count += dropped;
    import->planned_count = kept;
    // Then it is the early rows that are astray, and skipping would keep just those.
    if (dropped > kept)
        return import_fail(import, "has most of its rows past a gap, so nothing was sent");
    if (dropped > 1)
        import_note(import, "has %zu rows past a gap", dropped);
    return true;
}

bool import_plan(struct import *import)
{
    if (!settle_dates(import) || !order_rows(import) ||
        (!import->options.allow_gaps && !drop_rows_past_gaps(import)))
        return false;
    size_t bad = import->bad_count;
    if (bad > 0 && (!import->options.skip_bad || import->planned_count == 0))
        return import_fail(import, "has %zu bad row%s, so nothing was sent%s", bad, plural(bad),
                           import->planned_count > 0 ? "; --skip-bad loads the rest" : "");
    if (import->options.allow_gaps && !import->worlds[0].has_rules)
        return import_fail(import, "can only have its gaps found from the world's rules; give the "
                                   "admin token with --token-file FILE");
    return true;
}

// ---- Sending ----

void import_on_refusal(const struct hearsay_error *error, void *context)
{
    struct import *import = context;
    uint64_t index = error->seq - (uint64_t)import->seq_before - 1;
    struct row row = {0};
    if (index < import->planned_count)
        spool_peek(&import->spool, import->planned[index].offset, &row);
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
    while (import->sent < import->planned_count && !import->first_turned_away) {
        struct row row;
        if (!spool_read(&import->spool, import->planned[import->sent].offset, &row))
            return import_fail_spool(import);
        if (!send_row(import, &row))
            return import_fail_call(import);
        progress_sending(&import->progress, import->sent, import->planned_count);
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
                                    "refused", (json_int_t)(import->planned_count - imported),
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
