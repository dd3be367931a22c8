#include "store/language/render/times.h"

#include "store/english/english.h"
#include "store/language/parse/day_parts.h"
#include "store/language/render/anchors.h"
#include "store/language/render/narrator.h"
#include "store/rules/year.h"

#define MOST_YEARS 150
#define MOST_COUNTED 9

static const struct calendar *calendar_of(const struct voice *voice)
{
    return &voice->world->rules->calendar;
}

struct moment moment_at(const struct voice *voice, int64_t t)
{
    struct moment moment = {0};
    moment.part = calendar_part_at(calendar_of(voice), t, &moment.day);
    return moment;
}

struct moment moment_of(const struct voice *voice, const struct episode *episode)
{
    int64_t length = episode->end - episode->start;
    int64_t day = calendar_of(voice)->day_length;
    struct moment middle = moment_at(voice, episode->start + length / 2);
    bool is_overnight =
        length > day / 6 && length < day * 2 / 3 && middle.part->to_hour <= middle.part->from_hour;
    struct moment moment = is_overnight ? middle : moment_at(voice, episode->start);
    moment.episode = episode->id;
    moment.start = episode->start;
    moment.importance = episode->importance;
    moment.is_hazy = narrator_is_hazy(voice, episode);
    moment.is_step = episode->level > 1;
    return moment;
}

bool episode_is_under_way(const struct world *world, const struct episode *episode)
{
    return (episode->flags & EPISODE_OPEN) || episode->end > world->clock;
}

static const char *plain(struct voice *voice, const char *phrase)
{
    return voice_fill(voice, phrase, "", voice->agreement, NULL, 0);
}

const char *times_part(struct voice *voice, enum wording wording, const struct day_part *part)
{
    const json_t *entry = phrasebook_find(voice->book, PHRASES_PARTS, text_of(part->name));
    const char *own = wording == SAY_in_part      ? phrasebook_form(entry, "in")
                      : wording == SAY_every_part ? phrasebook_form(entry, "every")
                                                  : NULL;
    if (own)
        return plain(voice, own);
    const char *given =
        json_is_string(entry) ? json_string_value(entry) : phrasebook_form(entry, "name");
    const char *name = given ? plain(voice, given) : voice_clean(voice, text_of(part->name));
    const char *names = phrasebook_form(entry, "names");
    names = names ? plain(voice, names) : is_ascii(name) ? voice_print(voice, "%ss", name) : name;
    if (wording == SAY_in_part &&
        (strncmp(name, "around ", 7) == 0 || strncmp(name, "after ", 6) == 0))
        return name;
    if (wording == SAY_in_part && is_among(name, "night dawn dusk noon midday midnight sunset"))
        wording = SAY_at_part;
    return voice_say(voice, voice->agreement, wording, VALUES(name, names));
}

static const char *translated(struct voice *voice, enum phrase_table table, const char *name)
{
    const char *given = json_string_value(phrasebook_find(voice->book, table, text_of(name)));
    return given ? plain(voice, given) : voice_clean(voice, text_of(name));
}

const char *times_weekday(struct voice *voice, int64_t day)
{
    const struct calendar *calendar = calendar_of(voice);
    return translated(voice, PHRASES_WEEKDAYS, calendar->weekdays[calendar_weekday(calendar, day)]);
}

static int64_t start_of_week(const struct voice *voice)
{
    return voice->world->today - calendar_weekday(calendar_of(voice), voice->world->today);
}

bool times_is_sharp(const struct voice *voice, int64_t day)
{
    int64_t week = calendar_of(voice)->weekday_count;
    return voice->world->today - day <= 1 || (week > 1 && day >= start_of_week(voice) - week);
}

const char *times_ago(struct voice *voice, int64_t days_ago)
{
    static const enum wording units[UNIT_COUNT] = {SAY_days_ago, SAY_weeks_ago, SAY_months_ago,
                                                   SAY_years_ago};
    struct rough_length ago = year_roughly(calendar_of(voice), days_ago);
    if (ago.unit == UNIT_YEAR && (ago.count == 1 || ago.count > MOST_YEARS))
        return ago.count == 1 ? word(voice, year_ago) : word(voice, long_ago);
    return voice_say(voice, voice->agreement, units[ago.unit],
                     VALUES(voice_number(voice, max_i64(ago.count, 2))));
}

const char *times_length(struct voice *voice, int64_t days)
{
    static const enum wording units[UNIT_COUNT] = {SAY_days, SAY_weeks, SAY_months, SAY_years};
    struct rough_length length = year_roughly(calendar_of(voice), days);
    double months = (double)days / year_unit_days(calendar_of(voice), UNIT_MONTH);
    if (length.unit == UNIT_WEEK && months >= 1.75)
        length = (struct rough_length){UNIT_MONTH, llround(months)};
    if (length.unit == UNIT_YEAR && length.count == 1)
        return word(voice, year);
    return voice_say(voice, voice->agreement, units[length.unit],
                     VALUES(voice_number(voice, max_i64(length.count, 2))));
}

// By a landmark if there is one, and otherwise by the time of year.
static const char *date_of_old(struct voice *voice, struct moment moment)
{
    const struct calendar *calendar = calendar_of(voice);
    int64_t ago = voice->world->today - moment.day;
    const char *when = times_ago(voice, ago);
    const char *anchor = anchors_date(voice, moment);
    enum time_unit unit = year_roughly(calendar, ago).unit;
    if (anchor || !moment.episode || unit < UNIT_MONTH)
        return anchor ? say(voice, by_landmark, when, anchor) : when;
    if (unit == UNIT_MONTH) {
        int64_t month = floor_mod(year_month_of(calendar, moment.day), calendar->month_count);
        return say(voice, in_month, when,
                   translated(voice, PHRASES_MONTHS, calendar->months[month]));
    }
    int64_t season = floor_mod(year_season_of(calendar, moment.day), calendar->season_count);
    return say(voice, in_season, when,
               translated(voice, PHRASES_SEASONS, calendar->seasons[season]));
}

const char *times_moment(struct voice *voice, struct moment moment)
{
    moment.day = anchors_recalled_day(voice, moment);
    const struct calendar *calendar = calendar_of(voice);
    const struct day_part *part = moment.part;
    int64_t ago = voice->world->today - moment.day;
    if (part && strcmp(part->name, "night") == 0) {
        int64_t last_ended = parts_last_ended(calendar, part, voice->world->clock);
        if (moment.day >= last_ended)
            return moment.day == last_ended ? word(voice, last_night) : word(voice, tonight);
    }
    if (ago <= 0)
        return part ? times_part(voice, SAY_this_part, part) : word(voice, today);
    if (ago == 1)
        return part ? times_part(voice, SAY_yesterday_part, part) : word(voice, yesterday);
    if (!times_is_sharp(voice, moment.day))
        return date_of_old(voice, moment);
    const char *weekday = times_weekday(voice, moment.day);
    if (ago >= calendar->weekday_count)
        return say(voice, on_day_last_week, weekday);
    return part ? say(voice, on_day_part, weekday, times_part(voice, SAY_part, part))
                : say(voice, on_day, weekday);
}

const char *times_days(struct voice *voice, int64_t first, int64_t last)
{
    int64_t start = start_of_week(voice);
    int64_t week = calendar_of(voice)->weekday_count;
    if (first == start && last >= voice->world->today)
        return word(voice, this_week);
    return first == start - week && last == start - 1 ? word(voice, last_week) : "";
}

const char *times_of_bag(struct voice *voice, int64_t first_day, int64_t last_day)
{
    const char *week = times_days(voice, first_day, last_day);
    int64_t length = calendar_of(voice)->weekday_count;
    bool is_week = last_day - first_day + 1 == length;
    return *week ? week
                 : times_ago(voice,
                             (is_week ? start_of_week(voice) : voice->world->today) - first_day);
}

const char *times_counted(struct voice *voice, int64_t count)
{
    if (count <= 2)
        return count == 2 ? word(voice, twice) : "";
    return count <= MOST_COUNTED ? say(voice, times, voice_number(voice, count))
                                 : word(voice, many_times);
}
