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

static int64_t find_weekday(const struct calendar *calendar, struct text name)
{
    for (int64_t i = 0; i < calendar->weekday_count; i++) {
        if (text_equal(name, text_of(calendar->weekdays[i])))
            return i;
    }
    return -1;
}

json_t *rule_read_weekdays(const struct rule *rule, json_t *value, struct rules *rules,
                           struct fault *fault)
{
    struct calendar *calendar = &rules->calendar;
    if (json_is_string(value)) { // one item for a list
        json_t *list = json_pack("[O]", value);
        json_t *usual = rule_read_weekdays(rule, list, rules, fault);
        json_decref(list);
        return usual;
    }
    size_t count = json_array_size(value);
    bool sound = count > 0 && count <= CALENDAR_MAX_WEEKDAYS;
    for (size_t i = 0; sound && i < count; i++) {
        struct text name = text_of_json(json_array_get(value, i));
        sound = find_weekday(calendar, name) < 0 && copy_name(calendar->weekdays[i], name);
        calendar->weekday_count++;
    }
    if (!sound)
        return rule_refuse(rule, value, "a list of 1 to 32 different names of up to 63 bytes",
                           fault);
    return json_incref(value);
}

json_t *rule_read_first_weekday(const struct rule *rule, json_t *value, struct rules *rules,
                                struct fault *fault)
{
    struct rule within_week = *rule;
    within_week.max = (double)rules->calendar.weekday_count - 1;
    if (!json_is_string(value))
        return rule_read_integer(&within_week, value, rules, fault);
    rules->calendar.first_weekday = find_weekday(&rules->calendar, text_of_json(value));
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
    (void)rules;
    struct text date = text_of_json(value);
    struct tm parts = {0};
    const char *end =
        date.size == sizeof "2012-11-05" - 1 ? strptime(date.data, "%F", &parts) : NULL;
    int day = parts.tm_mday;
    // timegm() moves a day that the month lacks into the next.
    bool is_date = end && !*end && timegm(&parts) != -1 && parts.tm_mday == day;
    if (is_date || (json_is_string(value) && date.size == 0))
        return json_incref(value);
    return rule_refuse(rule, value, "a date such as \"2012-11-05\", or empty", fault);
}
