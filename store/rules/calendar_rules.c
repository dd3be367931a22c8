// Reads the rules that describe a calendar.
#include "store/base/buffer.h"
#include "store/rules/rule_table.h"

#include <stdlib.h>
#include <time.h>

static struct text text_of_json(json_t *value)
{
    return (struct text){json_string_value(value), json_string_length(value)};
}

static bool copy_name(char target[CALENDAR_NAME_SIZE], struct text name)
{
    if (name.size == 0 || name.size >= CALENDAR_NAME_SIZE || memchr(name.data, 0, name.size))
        return false;
    memcpy(target, name.data, name.size);
    target[name.size] = '\0';
    return true;
}

#define MOST_DAYS_A_MONTH 1000
#define SECONDS_A_DAY 86400

static int64_t find_name(char names[][CALENDAR_NAME_SIZE], int64_t count, struct text name)
{
    for (int64_t i = 0; i < count; i++) {
        if (text_equal(name, text_of(names[i])))
            return i;
    }
    return -1;
}

// One item stands for a list of it.
static json_t *as_list(json_t *value)
{
    return json_is_array(value) ? json_incref(value) : json_pack("[O]", value);
}

static json_t *read_names(const struct rule *rule, json_t *value, char names[][CALENDAR_NAME_SIZE],
                          int64_t *count, size_t most, struct fault *fault)
{
    json_t *list = as_list(value);
    size_t size = json_array_size(list);
    bool sound = size > 0 && size <= most;
    for (*count = 0; sound && (size_t)*count < size; ++*count) {
        struct text name = text_of_json(json_array_get(list, (size_t)*count));
        sound = find_name(names, *count, name) < 0 && copy_name(names[*count], name);
    }
    if (sound)
        return list;
    json_decref(list);
    char expected[96];
    snprintf(expected, sizeof expected, "a list of 1 to %zu different names of up to 63 bytes",
             most);
    return rule_refuse(rule, value, expected, fault);
}

json_t *rule_read_weekdays(const struct rule *rule, json_t *value, struct rules *rules,
                           struct fault *fault)
{
    struct calendar *calendar = &rules->calendar;
    return read_names(rule, value, calendar->weekdays, &calendar->weekday_count,
                      CALENDAR_MAX_WEEKDAYS, fault);
}

json_t *rule_read_months(const struct rule *rule, json_t *value, struct rules *rules,
                         struct fault *fault)
{
    struct calendar *calendar = &rules->calendar;
    return read_names(rule, value, calendar->months, &calendar->month_count, CALENDAR_MAX_MONTHS,
                      fault);
}

json_t *rule_read_seasons(const struct rule *rule, json_t *value, struct rules *rules,
                          struct fault *fault)
{
    struct calendar *calendar = &rules->calendar;
    return read_names(rule, value, calendar->seasons, &calendar->season_count, CALENDAR_MAX_SEASONS,
                      fault);
}

json_t *rule_read_month_days(const struct rule *rule, json_t *value, struct rules *rules,
                             struct fault *fault)
{
    json_t *list = as_list(value);
    size_t size = json_array_size(list);
    bool sound = size > 0 && size <= CALENDAR_MAX_MONTHS;
    for (size_t i = 0; sound && i < CALENDAR_MAX_MONTHS; i++) {
        double days = json_number_value(json_array_get(list, i % size));
        sound = days >= 1 && days <= MOST_DAYS_A_MONTH && days == floor(days);
        rules->calendar.month_days[i] = sound ? (int64_t)days : 0;
    }
    json_decref(list);
    if (!sound)
        return rule_refuse(rule, value, "a whole number from 1 to 1000, or a list of up to 32",
                           fault);
    list = json_array();
    for (size_t i = 0; i < size; i++)
        json_array_append_new(list, json_integer(rules->calendar.month_days[i]));
    return list;
}

// If it is empty, the month is the one called `usual`, or else the first.
static json_t *read_month(const struct rule *rule, json_t *value, struct calendar *calendar,
                          const char *usual, int64_t *month, struct fault *fault)
{
    struct text name = text_of_json(value);
    *month = find_name(calendar->months, calendar->month_count, name.size ? name : text_of(usual));
    if (!json_is_string(value) || (name.size > 0 && *month < 0))
        return rule_refuse(rule, value, "one of `calendar.months`, or empty", fault);
    *month = max_i64(*month, 0);
    return json_incref(value);
}

json_t *rule_read_first_month(const struct rule *rule, json_t *value, struct rules *rules,
                              struct fault *fault)
{
    return read_month(rule, value, &rules->calendar, "", &rules->calendar.first_month, fault);
}

json_t *rule_read_seasons_from(const struct rule *rule, json_t *value, struct rules *rules,
                               struct fault *fault)
{
    return read_month(rule, value, &rules->calendar, "March", &rules->calendar.seasons_from, fault);
}

json_t *rule_read_first_weekday(const struct rule *rule, json_t *value, struct rules *rules,
                                struct fault *fault)
{
    struct rule within_week = *rule;
    within_week.max = (double)rules->calendar.weekday_count - 1;
    if (!json_is_string(value))
        return rule_read_integer(&within_week, value, rules, fault);
    rules->calendar.first_weekday =
        find_name(rules->calendar.weekdays, rules->calendar.weekday_count, text_of_json(value));
    if (rules->calendar.first_weekday < 0)
        return rule_refuse(rule, value, "one of `calendar.weekdays`", fault);
    return json_integer(rules->calendar.first_weekday);
}

static bool read_hour(json_t *value, double *hour)
{
    *hour = json_number_value(value);
    return json_is_number(value) && *hour >= 0 && *hour <= 24;
}

static int by_start(const void *a, const void *b)
{
    const struct day_part *first = a;
    const struct day_part *second = b;
    int order = ORDER(first->from_hour, second->from_hour);
    return order ? order : strcmp(first->name, second->name);
}

static bool load_parts(struct calendar *calendar, json_t *map)
{
    if (!json_is_object(map) || json_object_size(map) > CALENDAR_MAX_PARTS)
        return false;
    calendar->part_count = 0;
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        struct day_part *part = &calendar->parts[calendar->part_count++];
        json_t *hours = json_object_iter_value(at);
        struct text name = text_of(json_object_iter_key(at));
        if (!copy_name(part->name, name) || json_array_size(hours) != 2 ||
            !read_hour(json_array_get(hours, 0), &part->from_hour) ||
            !read_hour(json_array_get(hours, 1), &part->to_hour))
            return false;
        part->from_hour = fmod(part->from_hour, 24);
    }
    qsort(calendar->parts, (size_t)calendar->part_count, sizeof *calendar->parts, by_start);
    return true;
}

static bool covers(const struct calendar *calendar, double hour)
{
    for (int64_t i = 0; i < calendar->part_count; i++) {
        const struct day_part *part = &calendar->parts[i];
        bool after_start = hour >= part->from_hour;
        bool before_end = hour < part->to_hour;
        if (part->from_hour < part->to_hour ? after_start && before_end : after_start || before_end)
            return true;
    }
    return false;
}

// A gap can only open where a part ends. Negative if there is none.
static double first_gap(const struct calendar *calendar)
{
    for (int64_t i = 0; i < calendar->part_count; i++) {
        double hour = fmod(calendar->parts[i].to_hour, 24);
        if (!covers(calendar, hour))
            return hour;
    }
    return calendar->part_count > 0 ? -1 : 0;
}

json_t *rule_read_parts(const struct rule *rule, json_t *value, struct rules *rules,
                        struct fault *fault)
{
    struct calendar *calendar = &rules->calendar;
    bool sound = load_parts(calendar, value);
    if (sound && first_gap(calendar) >= 0) {
        json_t *merged = json_loads(rule->default_json, 0, NULL);
        json_object_update(merged, value);
        sound = load_parts(calendar, merged);
        json_decref(merged);
    }
    if (!sound)
        return rule_refuse(rule, value, "a map of up to 12 names to [from, to], in hours 0 to 24",
                           fault);
    if (first_gap(calendar) >= 0) {
        fault_set(fault, FAULT_INVALID, rule->name,
                  "the rule `%s` must cover the whole day, but no part holds hour %g", rule->name,
                  first_gap(calendar));
        return NULL;
    }
    json_t *parts = json_object();
    for (const struct day_part *part = calendar->parts;
         part < calendar->parts + calendar->part_count; part++)
        json_object_set_new(
            parts, part->name,
            json_pack("[oo]", rule_number(part->from_hour), rule_number(part->to_hour)));
    return parts;
}

json_t *rule_read_epoch(const struct rule *rule, json_t *value, struct rules *rules,
                        struct fault *fault)
{
    struct text date = text_of_json(value);
    struct tm parts = {0};
    const char *end =
        date.size == sizeof "2012-11-05" - 1 ? strptime(date.data, "%F", &parts) : NULL;
    int day = parts.tm_mday;
    // timegm() moves a day that the month lacks into the next.
    bool is_date = end && !*end && timegm(&parts) != -1 && parts.tm_mday == day;
    rules->calendar.has_epoch = is_date;
    rules->calendar.epoch_day = is_date ? timegm(&parts) / SECONDS_A_DAY : 0;
    if (is_date || (json_is_string(value) && date.size == 0))
        return json_incref(value);
    return rule_refuse(rule, value, "a date such as \"2012-11-05\", or empty", fault);
}
