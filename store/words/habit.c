#include "store/words/habit.h"

#define MOST_DAYS_NAMED 3
#define MOST_OBJECTS_NAMED 3 // so few that they need no memory of their own
#define MAX_COMPANIONS 64

static bool is_all_at(const struct knot *knot, term_id *place)
{
    if (knot->episode->place) {
        *place = *place ? *place : knot->episode->place;
        return *place == knot->episode->place;
    }
    for (const struct knot *step = knot->first_child; step; step = step->next_sibling) {
        if (!is_all_at(step, place))
            return false;
    }
    // One whose steps are forgotten was most likely where the others were.
    return knot->first_child || (knot->episode->flags & EPISODE_PARENT);
}

// False if the NPC was alone for some of it.
static bool add_company(const struct terms *terms, const struct knot *knot, term_id *people,
                        uint32_t *count)
{
    struct term_list own = group_members(terms, knot->episode->companions);
    for (uint32_t i = 0; i < own.count && *count < MAX_COMPANIONS; i++) {
        if (!term_list_has((struct term_list){people, *count}, own.ids[i]))
            people[(*count)++] = own.ids[i];
    }
    for (const struct knot *step = knot->first_child; step && own.count == 0;
         step = step->next_sibling) {
        if (!add_company(terms, step, people, count))
            return false;
    }
    return own.count > 0 || knot->first_child;
}

static struct objects some_objects(const struct strand *strand)
{
    struct objects some = {0};
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand) {
        if (knot->episode->objects.own_size > 0)
            objects_add(&some, NULL, objects_next(&knot->episode->objects, &(size_t){0}),
                        MOST_OBJECTS_NAMED);
    }
    some.own_size = some.size;
    return some;
}

struct deed_sketch habit_sketch(const struct strands *strands, const struct strand *strand)
{
    struct deed_sketch sketch = sketch_of(strands->voice, strand->best);
    const struct topic *topic = strands->query->topic;
    sketch.why = strand->best->why;
    sketch.place = 0;
    sketch.is_habit = strand->count > 1;
    for (uint32_t i = 0; topic && i < topic->count && !sketch.object_in_focus; i++)
        sketch.object_in_focus =
            objects_have(&sketch.objects, topic->terms[i]) ? topic->terms[i] : 0;
    term_id *people = buffer_new_block(&strands->voice->blocks, MAX_COMPANIONS * sizeof *people);
    sketch.companions = (struct term_list){people};
    bool is_in_company = true;
    bool is_one_place = true;
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand) {
        const struct episode *each = knot->episode;
        is_one_place = is_one_place && is_all_at(knot, &sketch.place);
        sketch.target = each->target == sketch.target ? sketch.target : 0;
        is_in_company = is_in_company && add_company(&strands->voice->world->terms, knot, people,
                                                     &sketch.companions.count);
        sketch.why = each->why == sketch.why ? sketch.why : 0;
        sketch.objects_vary |= !objects_same_own(&each->objects, &sketch.objects);
    }
    if (sketch.objects_vary)
        sketch.objects = some_objects(strand);
    sketch.companions.count = is_in_company ? sketch.companions.count : 0;
    sketch.place = is_one_place ? sketch.place : 0;
    return sketch;
}

const struct day_part *habit_part(const struct voice *voice, const struct strand *strand)
{
    const struct day_part *parts = voice->world->rules->calendar.parts;
    uint32_t counts[CALENDAR_MAX_PARTS] = {0};
    bool is_long = strand->hours > 6 * (double)strand->count;
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand) {
        const struct day_part *part = moment_of(voice, knot->episode).part;
        if (++counts[part - parts] * 4 >= strand->count * 3)
            return is_long && part->to_hour > part->from_hour ? NULL : part;
    }
    return NULL;
}

enum regularity {
    NOW_AND_THEN,
    MOST,
    EVERY,
};

// Of the days on which it began in that part, or with NULL at all. Today may yet have its turn.
static enum regularity regularity_of(const struct strands *strands, const struct strand *strand,
                                     const struct day_part *part)
{
    const struct world *world = strands->voice->world;
    int64_t days = 0;
    int64_t latest = INT64_MIN;
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand) {
        struct moment moment = moment_of(strands->voice, knot->episode);
        int64_t day =
            part ? moment.day : calendar_day(&world->rules->calendar, knot->episode->start);
        if ((!part || moment.part == part) && day != latest && day >= strands->first_day &&
            day <= strands->last_day) {
            latest = day;
            days++;
        }
    }
    bool is_pending = strands->last_day == world->today && latest < world->today;
    int64_t span = strands->last_day - strands->first_day + 1 - is_pending;
    return days < 3 ? NOW_AND_THEN : days >= span ? EVERY : days * 2 > span ? MOST : NOW_AND_THEN;
}

// "" if a weekday would not tell which day is meant.
static const char *named_days(struct voice *voice, const struct strand *strand)
{
    const struct calendar *calendar = &voice->world->rules->calendar;
    int64_t first = calendar_day(calendar, strand->first->episode->start);
    int64_t last = calendar_day(calendar, strand->last->episode->start);
    if (strand->days > MOST_DAYS_NAMED || voice->world->today - first > calendar->weekday_count)
        return "";
    bool is_recent = voice->world->today - last < 1 || voice->world->today - first == 1;
    const char *names[MOST_DAYS_NAMED];
    size_t count = 0;
    int64_t latest = INT64_MIN;
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand) {
        int64_t day = calendar_day(calendar, knot->episode->start);
        if (day != latest && count < MOST_DAYS_NAMED)
            names[count++] =
                is_recent ? times_moment(voice, (struct moment){day}) : times_weekday(voice, day);
        latest = day;
    }
    const char *list = voice_list(voice, names, count);
    return is_recent ? list : say(voice, on_day, list);
}

const char *habit_frequency(const struct strands *strands, const struct strand *strand)
{
    struct voice *voice = strands->voice;
    const struct day_part *part = habit_part(voice, strand);
    enum regularity daily = regularity_of(strands, strand, NULL);
    enum regularity in_part = part ? regularity_of(strands, strand, part) : NOW_AND_THEN;
    if (in_part != NOW_AND_THEN && in_part >= daily)
        return times_part(voice, in_part == EVERY ? SAY_every_part : SAY_most_parts, part);
    if (daily != NOW_AND_THEN && strand->times * 2 >= strand->days * 5)
        return word(voice, often_each_day);
    if (daily != NOW_AND_THEN)
        return daily == EVERY ? word(voice, every_day) : word(voice, most_days);
    const char *days = named_days(voice, strand);
    if (*days)
        return days;
    if (strand->times == 2)
        return word(voice, twice);
    return part ? times_part(voice, SAY_some_parts, part) : word(voice, now_and_then);
}

const char *habit_count(struct voice *voice, const struct strand *strand)
{
    if (strand->scattered && habit_fills_the_day(strand))
        return word(voice, much_of_the_day);
    return times_counted(voice, strand->times);
}
