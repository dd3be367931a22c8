#include "client/cli/import/destination.h"

#include "proto/methods.h"

#include <strings.h>

// Rules may be nested or dotted.
static const json_t *find_rule(const json_t *rules, const char *name)
{
    const json_t *value = json_object_get(rules, name);
    const char *dot = strchr(name, '.');
    if (value || !dot)
        return value;
    char group[64];
    snprintf(group, sizeof group, "%.*s", (int)(dot - name), name);
    return json_object_get(json_object_get(rules, group), dot + 1);
}

static void learn_count(const json_t *rules, const char *name, int64_t *count)
{
    const json_t *value = find_rule(rules, name);
    double number = json_number_value(value);
    if (json_is_number(value) && number >= 0 && number <= (double)WIRE_MAX_INTEGER)
        *count = (int64_t)number;
}

static void learn_first_weekday(struct destination *world, const json_t *rules)
{
    const json_t *first = find_rule(rules, "calendar.first_weekday");
    const json_t *weekdays = find_rule(rules, "calendar.weekdays");
    if (json_is_integer(first) && !weekdays)
        world->first_weekday = (int)((size_t)json_integer_value(first) % 7);
    if (json_is_integer(first))
        first = json_array_get(weekdays, (size_t)json_integer_value(first));
    for (int i = 0; i < 7; i++) {
        if (strcasecmp(text_of_json(first).data, date_weekday_names[i]) == 0)
            world->first_weekday = i;
    }
}

void destination_learn(struct destination *world, const json_t *rules)
{
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        learn_count(rules, limit_infos[i].rule, &world->limits[i]);
    learn_count(rules, "calendar.day_length", &world->day_length);
    learn_count(rules, "max_jump_days", &world->max_jump_days);
    learn_count(rules, "max_skip_days", &world->max_skip_days);
    learn_first_weekday(world, rules);
    const json_t *epoch = find_rule(rules, "epoch");
    struct date date;
    if (epoch)
        world->has_epoch = date_read(text_of_json(epoch).data, &date);
    if (epoch && world->has_epoch)
        world->epoch_day = date_day(date.ms[DAY_FIRST]);
}

json_t *destination_call(const struct destination *world, struct hearsay *connection,
                         const char *method, json_t *args)
{
    if (world->name)
        json_object_set(args, "world", world->name);
    json_t *result = cli_call(connection, method, args);
    json_decref(args);
    return result;
}

bool destination_open(struct destination *world, struct hearsay *connection, json_t *name)
{
    *world = (struct destination){json_incref(name)};
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        world->limits[i] = INT64_MAX;
    json_t *stats =
        destination_call(world, connection, "stats", json_pack("{s:b}", "approximate", true));
    if (!stats)
        return false;
    world->clock = json_integer_value(json_object_get(stats, "clock"));
    world->has_clock = world->clock > 0;
    static const char *const memories[] = {"episodes", "facets", "sightings"};
    for (size_t i = 0; i < COUNT_OF(memories); i++)
        world->has_memories |= json_integer_value(json_object_get(stats, memories[i])) > 0;
    json_decref(stats);
    json_t *result = destination_call(world, connection, "configure", json_object());
    world->has_rules = result != NULL;
    destination_learn(world, json_object_get(result, "rules"));
    json_decref(result);
    return world->has_rules || error_is(hearsay_last_error(connection), "unauthorized");
}

static bool date_ticks(const struct destination *world, const char *name, int64_t ms,
                       int64_t *ticks, struct rpc_error *error)
{
    int64_t since = ms - world->epoch_day * DAY_MS;
    __int128 exact = (__int128)since * world->day_length / DAY_MS;
    *ticks = (int64_t)exact;
    if (since >= 0 && exact <= WIRE_MAX_INTEGER)
        return true;
    char day[DATE_TEXT_SIZE];
    char epoch[DATE_TEXT_SIZE];
    date_spell(date_day(ms), day);
    date_spell(world->epoch_day, epoch);
    return rpc_fail(error, RPC_BAD_REQUEST, name, "`%s` is on %s, which is %s the epoch, %s%s",
                    name, day, since < 0 ? "before" : "more than 2^53 ticks after", epoch,
                    since < 0 ? "; it needs a new world with an earlier --epoch" : "");
}

static bool check_sequence(const int64_t times[ROW_TIMES], struct rpc_error *error)
{
    return times[TIME_END] >= times[TIME_T] ||
           rpc_fail(error, RPC_BAD_REQUEST, "end", "`end` is before `t`");
}

bool destination_ticks(const struct destination *world, const struct row *row,
                       enum date_order order, int64_t ticks[ROW_TIMES], struct rpc_error *error)
{
    const struct stamp *times = row->times;
    for (size_t i = 0; i < ROW_TIMES; i++) {
        ticks[i] = times[i].kind == STAMP_NONE ? -1 : times[i].value[order];
        if (ticks[i] == DATE_NONE)
            return rpc_fail(error, RPC_BAD_REQUEST, row_time_names[i],
                            "`%s` is not a date with the %s first", row_time_names[i],
                            order == DAY_FIRST ? "day" : "month");
    }
    // Such a row had no say in the epoch, which must not get the blame.
    if (times[TIME_T].kind == times[TIME_END].kind && !check_sequence(ticks, error))
        return false;
    for (size_t i = 0; i < ROW_TIMES; i++) {
        if (times[i].kind == STAMP_DATE &&
            !date_ticks(world, row_time_names[i], ticks[i], &ticks[i], error))
            return false;
    }
    return times[TIME_END].kind == STAMP_NONE || check_sequence(ticks, error);
}

double destination_excess(const struct destination *world, int64_t ticks, int64_t max_days)
{
    bool is_over = world->has_rules && ticks > (__int128)max_days * world->day_length;
    return is_over ? (double)ticks / (double)world->day_length : 0;
}

bool destination_find_gap(const struct destination *world, const struct row *row,
                          const int64_t ticks[ROW_TIMES], struct gap *gap)
{
    if (ticks[TIME_T] < 0 || row->is_forced || !(world->has_clock || world->has_memories))
        return false;
    bool is_skip = row->method == METHOD_ID_advance || !world->has_clock;
    *gap = is_skip && world->max_skip_days >= world->max_jump_days
               ? (struct gap){.rule = "max_skip_days", .max_days = world->max_skip_days}
               : (struct gap){.rule = "max_jump_days", .max_days = world->max_jump_days};
    for (; gap->time <= (is_skip ? TIME_T : TIME_END); gap->time++) {
        gap->days = destination_excess(world, ticks[gap->time] - world->clock, gap->max_days);
        if (gap->days > 0)
            return true;
    }
    return false;
}

static bool gives_memories(const struct method *method)
{
    return method->flags & METHOD_GROWS && method->id != METHOD_ID_entity &&
           method->id != METHOD_ID_relate && method->id != METHOD_ID_context &&
           method->id != METHOD_ID_merge;
}

void destination_pass(struct destination *world, const struct row *row, int64_t t)
{
    world->has_memories |= gives_memories(&methods[row->method]);
    if (t < 0 || (world->has_clock && t <= world->clock))
        return;
    world->has_clock = true;
    world->clock = t;
    world->clock_line = row->line;
}
