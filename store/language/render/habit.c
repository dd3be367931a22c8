#include "store/language/render/habit.h"

#define MOST_DAYS_NAMED 3
#define MOST_OBJECTS_NAMED 3 // so few that they need no memory of their own
#define MAX_COMPANIONS 64

static bool is_all_at(const struct group_member *member, term_id *place)
{
    if (member->episode->place) {
        *place = *place ? *place : member->episode->place;
        return *place == member->episode->place;
    }
    for (const struct group_member *step = member->first_child; step; step = step->next_sibling) {
        if (!is_all_at(step, place))
            return false;
    }
    // One whose steps are forgotten was most likely where the others were.
    return member->first_child || (member->episode->flags & EPISODE_PARENT);
}

// False if the NPC was alone for some of it.
static bool add_company(const struct terms *terms, const struct group_member *member,
                        term_id *people, uint32_t *count)
{
    struct term_list own = group_members(terms, member->episode->companions);
    for (uint32_t i = 0; i < own.count && *count < MAX_COMPANIONS; i++) {
        if (!term_list_has((struct term_list){people, *count}, own.ids[i]))
            people[(*count)++] = own.ids[i];
    }
    for (const struct group_member *step = member->first_child; step && own.count == 0;
         step = step->next_sibling) {
        if (!add_company(terms, step, people, count))
            return false;
    }
    return own.count > 0 || member->first_child;
}

static struct objects some_objects(const struct episode_group *group)
{
    struct objects some = {0};
    for (const struct group_member *member = group->first; member; member = member->next_in_group) {
        if (member->episode->objects.own_size > 0)
            objects_add(&some, NULL, objects_next(&member->episode->objects, &(size_t){0}),
                        MOST_OBJECTS_NAMED);
    }
    some.own_size = some.size;
    return some;
}

struct deed_sketch habit_sketch(const struct episode_groups *groups,
                                const struct episode_group *group)
{
    struct deed_sketch sketch = sketch_of(groups->voice, group->best);
    const struct topic *topic = groups->query->topic;
    sketch.why = group->best->why;
    sketch.place = 0;
    sketch.is_habit = group->count > 1;
    for (uint32_t i = 0; topic && i < topic->count && !sketch.object_in_focus; i++)
        sketch.object_in_focus =
            objects_have(&sketch.objects, topic->terms[i]) ? topic->terms[i] : 0;
    term_id *people = buffer_new_block(&groups->voice->blocks, MAX_COMPANIONS * sizeof *people);
    sketch.companions = (struct term_list){people};
    bool is_in_company = true;
    bool is_one_place = true;
    for (const struct group_member *member = group->first; member; member = member->next_in_group) {
        const struct episode *each = member->episode;
        is_one_place = is_one_place && is_all_at(member, &sketch.place);
        sketch.target = each->target == sketch.target ? sketch.target : 0;
        is_in_company = is_in_company && add_company(&groups->voice->world->terms, member, people,
                                                     &sketch.companions.count);
        sketch.why = each->why == sketch.why ? sketch.why : 0;
        sketch.objects_vary |= !objects_same_own(&each->objects, &sketch.objects);
    }
    if (sketch.objects_vary)
        sketch.objects = some_objects(group);
    sketch.companions.count = is_in_company ? sketch.companions.count : 0;
    sketch.place = is_one_place ? sketch.place : 0;
    return sketch;
}

const struct day_part *habit_part(const struct voice *voice, const struct episode_group *group)
{
    const struct day_part *parts = voice->world->rules->calendar.parts;
    uint32_t counts[CALENDAR_MAX_PARTS] = {0};
    bool is_long = group->hours > 6 * (double)group->count;
    for (const struct group_member *member = group->first; member; member = member->next_in_group) {
        const struct day_part *part = moment_of(voice, member->episode).part;
        if (++counts[part - parts] * 4 >= group->count * 3)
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
static enum regularity regularity_of(const struct episode_groups *groups,
                                     const struct episode_group *group, const struct day_part *part)
{
    const struct world *world = groups->voice->world;
    int64_t days = 0;
    int64_t latest = INT64_MIN;
    for (const struct group_member *member = group->first; member; member = member->next_in_group) {
        struct moment moment = moment_of(groups->voice, member->episode);
        int64_t day =
            part ? moment.day : calendar_day(&world->rules->calendar, member->episode->start);
        if ((!part || moment.part == part) && day != latest && day >= groups->first_day &&
            day <= groups->last_day) {
            latest = day;
            days++;
        }
    }
    bool is_pending = groups->last_day == world->today && latest < world->today;
    int64_t span = groups->last_day - groups->first_day + 1 - is_pending;
    return days < 3 ? NOW_AND_THEN : days >= span ? EVERY : days * 2 > span ? MOST : NOW_AND_THEN;
}

// "" if a weekday would not tell which day is meant.
static const char *named_days(struct voice *voice, const struct episode_group *group)
{
    const struct calendar *calendar = &voice->world->rules->calendar;
    int64_t first = calendar_day(calendar, group->first->episode->start);
    int64_t last = calendar_day(calendar, group->last->episode->start);
    if (group->days > MOST_DAYS_NAMED || voice->world->today - first > calendar->weekday_count)
        return "";
    bool is_recent = voice->world->today - last < 1 || voice->world->today - first == 1;
    const char *names[MOST_DAYS_NAMED];
    size_t count = 0;
    int64_t latest = INT64_MIN;
    for (const struct group_member *member = group->first; member; member = member->next_in_group) {
        int64_t day = calendar_day(calendar, member->episode->start);
        if (day != latest && count < MOST_DAYS_NAMED)
            names[count++] =
                is_recent ? times_moment(voice, (struct moment){day}) : times_weekday(voice, day);
        latest = day;
    }
    const char *list = voice_list(voice, names, count);
    return is_recent ? list : say(voice, on_day, list);
}

const char *habit_frequency(const struct episode_groups *groups, const struct episode_group *group)
{
    struct voice *voice = groups->voice;
    const struct day_part *part = habit_part(voice, group);
    enum regularity daily = regularity_of(groups, group, NULL);
    enum regularity in_part = part ? regularity_of(groups, group, part) : NOW_AND_THEN;
    if (in_part != NOW_AND_THEN && in_part >= daily)
        return times_part(voice, in_part == EVERY ? SAY_every_part : SAY_most_parts, part);
    if (daily != NOW_AND_THEN && group->times * 2 >= group->days * 5)
        return word(voice, often_each_day);
    if (daily != NOW_AND_THEN)
        return daily == EVERY ? word(voice, every_day) : word(voice, most_days);
    const char *days = named_days(voice, group);
    if (*days)
        return days;
    if (group->times == 2)
        return word(voice, twice);
    return part ? times_part(voice, SAY_some_parts, part) : word(voice, now_and_then);
}

const char *habit_count(struct voice *voice, const struct episode_group *group)
{
    if (group->scattered && habit_fills_the_day(group))
        return word(voice, much_of_the_day);
    return times_counted(voice, group->times);
}
