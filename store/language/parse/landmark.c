#include "store/language/parse/landmark.h"

#include "store/language/parse/amounts.h"
#include "store/language/parse/day_parts.h"
#include "store/language/parse/tokens.h"
#include "store/language/parse/topic.h"
#include "store/language/parse/when.h"

enum side {
    BEFORE = -1,
    DURING,
    AFTER,
};

// How a period lies to its deed.
struct bearing {
    enum side side;
    enum {
        REACH_ALL,    // "before the wedding", "during the storm"
        REACH_AT,     // "two days before"
        REACH_WITHIN, // "just before", "the week after", "the week of"
        REACH_PART,   // "the night before"
    } reach;
    struct amount amount;
    const struct day_part *part;
};

static bool take_side(struct word_reader *reader, const char *during, enum side *side)
{
    *side = words_take_any(reader, "before|prior to|until|till|up to|leading up to") ? BEFORE
            : words_take_any(reader, "after|since|ever since|following")             ? AFTER
                                                                                     : DURING;
    return *side != DURING || words_take_any(reader, during);
}

static void take_reach(struct word_reader *reader, const struct calendar *calendar,
                       struct bearing *bearing)
{
    bool plural;
    bearing->reach = REACH_WITHIN;
    bool is_within = word_reader_take(reader, "within");
    if (words_take_any(reader, "just|right|straight|immediately")) {
        bearing->amount = (struct amount){1, 1, 0.25};
    } else if (words_take_any(reader, "shortly|soon|not long")) {
        bearing->amount = (struct amount){1, 1, year_unit_days(calendar, UNIT_WEEK)};
    } else if (amount_take(reader, calendar, &bearing->amount)) {
        bool is_one_day = bearing->amount.most == 1 && bearing->amount.unit_days == 1;
        if (!is_within && (bearing->amount.is_counted || is_one_day))
            bearing->reach = REACH_AT;
    } else {
        bearing->part = parts_take(reader, calendar, &plural);
        bearing->reach = bearing->part ? REACH_PART : REACH_ALL;
    }
}

// Whether a verb in the past follows its subject.
static bool is_a_clause(struct text words)
{
    struct tokens tokens;
    struct verb base;
    enum form form;
    tokens_read(words, &tokens);
    for (size_t at = 1; at < tokens.count; at++) {
        if (verb_read(tokens_lower(&tokens, at).text, &base, &form) && form == FORM_DID)
            return true;
    }
    return false;
}

// Leaves the words for the deed.
static bool take_bearing(struct word_reader *reader, const struct calendar *calendar,
                         struct bearing *bearing)
{
    *bearing = (struct bearing){0};
    if (words_take_any(reader, "around the time of|around the time|about the time of")) {
        bearing->reach = REACH_WITHIN;
        bearing->amount = (struct amount){1, 1, 2 * year_unit_days(calendar, UNIT_WEEK)};
        return reader->rest.size > 0;
    }
    struct text start = reader->rest;
    words_take_any(reader, "on|in|during");
    bool has_article = word_reader_take(reader, "the");
    word_reader_take(reader, "same");
    take_reach(reader, calendar, bearing);
    // "The day Tom died" needs no joining word.
    if (bearing->reach != REACH_ALL && (take_side(reader, "of|as|that|when", &bearing->side) ||
                                        (has_article && is_a_clause(reader->rest))))
        return reader->rest.size > 0;
    reader->rest = start;
    *bearing = (struct bearing){0};
    words_take_any(reader, "long|sometime|some time");
    return take_side(reader, "during|throughout|at the time of", &bearing->side) &&
           reader->rest.size > 0;
}

bool landmark_is_period(const struct calendar *calendar, struct text words)
{
    struct word_reader reader;
    word_reader_init(&reader, words);
    struct bearing bearing;
    bool fits = take_bearing(&reader, calendar, &bearing);
    word_reader_close(&reader);
    struct period period;
    struct fault fault;
    return fits && !when_parse(calendar, 0, words, &period, &fault);
}

static struct period days_from(const struct calendar *calendar, int64_t first, int64_t last)
{
    return (struct period){calendar_days_to_ticks(calendar, first),
                           calendar_days_to_ticks(calendar, last + 1)};
}

// The turn of that part of the day which is nearest to the deed, on the side that is meant.
static struct period part_beside(const struct calendar *calendar, const struct bearing *bearing,
                                 struct period deed)
{
    struct window window = calendar_window(calendar, bearing->part);
    int64_t day = calendar_day(calendar, deed.from);
    if (bearing->side == BEFORE)
        day = parts_last_ended(calendar, bearing->part, deed.from);
    else if (bearing->side == AFTER)
        day = calendar_day(calendar, deed.to - 1 - window.from) + 1;
    else if (deed.from < calendar_days_to_ticks(calendar, day - 1) + window.to)
        day--; // the small hours
    int64_t midnight = calendar_days_to_ticks(calendar, day);
    struct period part = {midnight + window.from, midnight + window.to};
    // "The night of the murder" has the murder in it, even if that was in the evening.
    if (bearing->side == DURING && deed.from >= part.from - calendar->day_length / 4)
        part.from = min_i64(part.from, deed.from);
    return part;
}

// "The week of the fire" is the calendar's, and any other length has the deed in its middle.
static struct period around(const struct calendar *calendar, const struct amount *amount,
                            struct period deed)
{
    int64_t first = calendar_day(calendar, deed.from);
    int64_t last = calendar_day(calendar, deed.to - 1);
    if (amount->most == 1 && amount->unit_days == year_unit_days(calendar, UNIT_WEEK)) {
        first -= calendar_weekday(calendar, first);
        return days_from(calendar, first, first + calendar->weekday_count - 1);
    }
    for (enum time_unit unit = UNIT_MONTH; unit <= UNIT_YEAR; unit++) {
        if (amount->most != 1 || amount->unit_days != year_unit_days(calendar, unit))
            continue;
        int64_t months = unit == UNIT_YEAR ? calendar->month_count : 1;
        int64_t month = floor_div(year_month_of(calendar, first), months) * months;
        return days_from(calendar, year_month_start(calendar, month),
                         year_month_start(calendar, month + months) - 1);
    }
    int64_t half = amount_days(amount) / 2;
    return days_from(calendar, first - half, last + half);
}

static struct period beside(const struct calendar *calendar, const struct bearing *bearing,
                            struct period deed)
{
    bool is_before = bearing->side == BEFORE;
    int64_t nearest = 0;
    int64_t farthest;
    if (bearing->amount.unit_days < 1) {
        amount_in_ticks(&bearing->amount, calendar, &nearest, &farthest);
        nearest = bearing->reach == REACH_AT ? nearest : 0;
        return is_before ? (struct period){deed.from - farthest, deed.from - nearest}
                         : (struct period){deed.to + nearest, deed.to + farthest};
    }
    struct amount amount = bearing->amount;
    amount.is_rough |= amount.unit_days > 1;
    farthest = amount_days(&amount);
    if (bearing->reach == REACH_AT)
        amount_in_days(&amount, &nearest, &farthest);
    int64_t day = calendar_day(calendar, is_before ? deed.from : deed.to - 1);
    struct period period = is_before ? days_from(calendar, day - farthest, day - nearest)
                                     : days_from(calendar, day + nearest, day + farthest);
    return is_before ? (struct period){period.from, min_i64(period.to, deed.from)}
                     : (struct period){max_i64(period.from, deed.to), period.to};
}

static struct period period_of_deed(const struct world *world, const struct episode *episode)
{
    int64_t end = episode->flags & EPISODE_OPEN ? world->clock + 1 : episode->end;
    return (struct period){episode->start, max_i64(end, episode->start + 1)};
}

static struct period period_by(const struct calendar *calendar, const struct bearing *bearing,
                               struct period deed)
{
    if (bearing->reach == REACH_PART)
        return part_beside(calendar, bearing, deed);
    if (bearing->reach != REACH_ALL)
        return bearing->side == DURING ? around(calendar, &bearing->amount, deed)
                                       : beside(calendar, bearing, deed);
    if (bearing->side != DURING)
        return bearing->side == BEFORE ? (struct period){-TICKS_FOREVER, deed.from}
                                       : (struct period){deed.to, TICKS_FOREVER};
    // A storm that was reported as an instant still took a while.
    int64_t margin = deed.to > deed.from + 1 ? 0 : calendar->day_length / 24;
    return (struct period){deed.from - margin, deed.to + margin};
}

// "Your wedding" and "you married Tom" have words for the speaker, which no deed spells.
static void put_deed_words(struct word_reader *reader, struct buffer *out)
{
    while (reader->rest.size > 0) {
        if (words_take_any(reader, "you|i|me|we|us|was|were|got|had|happened|great|big"))
            continue;
        const char *space = memchr(reader->rest.data, ' ', reader->rest.size);
        size_t size = space ? (size_t)(space - reader->rest.data) + 1 : reader->rest.size;
        buffer_add(out, (struct text){reader->rest.data, size});
        reader->rest = (struct text){reader->rest.data + size, reader->rest.size - size};
    }
}

static bool find_deed(const struct world *world, const struct entity *npc, struct text words,
                      unsigned vias, struct episode *deed)
{
    struct cue cue;
    cue_init(&cue, words);
    bool found =
        topic_find_deed(world, npc, &(struct deed_search){&cue, PERIOD_ALL_TIME, vias}, deed);
    cue_close(&cue);
    return found;
}

// What a period is counted from: a deed, or another period, as in "the day before Tuesday".
static bool find_anchor(const struct world *world, const struct entity *npc,
                        struct word_reader *reader, struct period *anchor)
{
    struct text whole = reader->rest;
    struct fault fault;
    if (when_parse(&world->rules->calendar, world->clock, whole, anchor, &fault) ||
        landmark_period(world, npc, whole, anchor))
        return !anchor->windowed && anchor->from > -TICKS_FOREVER && anchor->to < TICKS_FOREVER;
    bool is_own = words_take_any(reader, "your|you");
    struct buffer fewer = {0};
    put_deed_words(reader, &fewer);
    struct episode deed;
    bool found =
        (is_own && find_deed(world, npc, buffer_text(&fewer), 1U << VIA_SELF, &deed)) ||
        find_deed(world, npc, whole, ~0U, &deed) ||
        (fewer.size < whole.size && find_deed(world, npc, buffer_text(&fewer), ~0U, &deed));
    buffer_close(&fewer);
    if (found)
        *anchor = period_of_deed(world, &deed);
    return found;
}

bool landmark_period(const struct world *world, const struct entity *npc, struct text words,
                     struct period *period)
{
    struct word_reader reader;
    word_reader_init(&reader, words);
    struct bearing bearing;
    struct period anchor;
    bool found = take_bearing(&reader, &world->rules->calendar, &bearing) &&
                 find_anchor(world, npc, &reader, &anchor);
    if (found)
        *period = period_by(&world->rules->calendar, &bearing, anchor);
    word_reader_close(&reader);
    return found;
}
