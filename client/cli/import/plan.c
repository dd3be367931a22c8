// Turns dates into ticks, sorts the rows, and finds every bad one before anything is sent.
#include "client/cli/import/import.h"

#include <inttypes.h>

// Finds each world's earliest date, among the rows that can load.
static bool find_first_days(struct import *import, int64_t first_days[IMPORT_MAX_WORLDS])
{
    struct row row;
    for (uint64_t at = 0; at < import->spool.size; at = import->spool.position) {
        if (!spool_read(&import->spool, at, &row))
            return import_fail_spool(import);
        const struct stamp *t = &row.times[TIME_T];
        const struct stamp *end = &row.times[TIME_END];
        int64_t ms = (t->kind == STAMP_DATE ? t : end)->value[import->date_order];
        if ((t->kind == STAMP_DATE || end->kind == STAMP_DATE) && ms != DATE_NONE &&
            (end->kind != STAMP_DATE || end->value[import->date_order] >= ms) &&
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

static int compare_turns(const void *a, const void *b)
{
    const struct turn *one = a;
    const struct turn *other = b;
    if (one->t != other->t)
        return one->t < other->t ? -1 : 1;
    return one->offset < other->offset ? -1 : one->offset > other->offset;
}

static bool give_turns(struct import *import)
{
    import->turns = malloc(import->row_count * sizeof *import->turns);
    if (!import->turns)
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
            import->turns[import->turn_count++] = (struct turn){t, at};
            continue;
        }
        report_bad(import, row.line, error.message);
    }
    if (!is_sorted)
        qsort(import->turns, import->turn_count, sizeof *import->turns, compare_turns);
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
    for (size_t i = 0; i < import->turn_count; i++) {
        struct row row;
        if (!spool_read(&import->spool, import->turns[i].offset, &row))
            return import_fail_spool(import);
        int64_t ticks[ROW_TIMES];
        struct rpc_error unused;
        destination_ticks(&worlds[row.world], &row, import->date_order, ticks, &unused);
        struct gap gap;
        if (!destination_find_gap(&worlds[row.world], &row, ticks, &gap)) {
            destination_pass(&worlds[row.world], &row, ticks[TIME_T]);
            is_past_gap[row.world] = false;
            import->turns[kept++] = import->turns[i];
        } else if (!is_past_gap[row.world]) {
            is_past_gap[row.world] = true;
            report_gap(import, &worlds[row.world], row.line, &gap);
        }
    }
    size_t dropped = import->turn_count - kept;
    import->bad_count += dropped;
    import->turn_count = kept;
    // Then it is the early rows that are astray, and skipping would keep just those.
    if (dropped > kept)
        return import_fail(import, "has most of its rows past a gap, so nothing was sent");
    if (dropped > 1)
        import_note(import, "has %zu rows past a gap", dropped);
    return true;
}

bool import_plan(struct import *import)
{
    if (!settle_dates(import) || !give_turns(import) ||
        (!import->options.allow_gaps && !drop_rows_past_gaps(import)))
        return false;
    size_t bad = import->bad_count;
    if (bad > 0 && (!import->options.skip_bad || import->turn_count == 0))
        return import_fail(import, "has %zu bad row%s, so nothing was sent%s", bad, plural(bad),
                           import->turn_count > 0 ? "; --skip-bad loads the rest" : "");
    if (import->options.allow_gaps && !import->worlds[0].has_rules)
        return import_fail(import, "can only have its gaps found from the world's rules; give the "
                                   "admin token with --token-file FILE");
    return true;
}
