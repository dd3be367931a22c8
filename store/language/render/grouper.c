#include "store/language/render/grouper.h"

#include <stdlib.h>

struct grouper grouper_of(const struct episode_groups *groups, struct buffer *items)
{
    return (struct grouper){groups, items, keymap_of(0), keymap_of(0)};
}

void grouper_close(struct grouper *grouper)
{
    keymap_close(&grouper->keys);
    keymap_close(&grouper->places);
}

uint32_t grouper_key(struct grouper *grouper, const uint32_t *values, size_t count)
{
    uint32_t number = KEYMAP_ABSENT;
    for (size_t i = 0; i < count; i++)
        number = keymap_add(&grouper->keys, (uint64_t)number << 32 | values[i]);
    return number;
}

// Five minutes of something, taken up again within half an hour, are not a second time. A task with
// steps may be broken off sooner, and for longer.
static bool resumes(const struct calendar *calendar, const struct episode *latest,
                    const struct episode *episode)
{
    int64_t day = calendar->day_length;
    int64_t length = latest->end - latest->start;
    int64_t gap = episode->start - latest->end;
    bool has_steps = latest->flags & EPISODE_PARENT;
    return episode->start - latest->start <= day / 4 &&
           (has_steps ? length > 0 && gap <= day / 16 : length >= day / 288 && gap <= day / 48);
}

void grouper_add(struct grouper *grouper, struct group_member *member, bool notable, uint32_t key)
{
    const struct voice *voice = grouper->groups->voice;
    const struct calendar *calendar = &voice->world->rules->calendar;
    const struct episode *episode = member->episode;
    uint32_t place = keymap_add(&grouper->places, key);
    if (place == BUFFER_COUNT(grouper->items, struct episode_group)) {
        struct episode_group fresh = {member, .best = episode, .days = 1, .notable = notable,
                                      .task = task_name(&voice->world->terms, episode->task)};
        BUFFER_PUSH(grouper->items, fresh);
    }
    struct episode_group *group = BUFFER_ITEMS(grouper->items, struct episode_group) + place;
    const struct episode *latest = group->last ? group->last->episode : NULL;
    bool is_resumed = latest && resumes(calendar, latest, episode);
    if (latest && !is_resumed) {
        struct moment before = moment_of(voice, group->last->episode);
        struct moment now = moment_of(voice, episode);
        group->scattered |= before.day != now.day || before.part != now.part;
        group->days += calendar_day(calendar, group->last->episode->start) !=
                       calendar_day(calendar, episode->start);
    }
    if (latest)
        group->last->next_in_group = member;
    member->next_in_group = NULL;
    group->last = member;
    group->best = episode->importance >= group->best->importance ? episode : group->best;
    group->count++;
    group->times += is_resumed ? 0 : episode->end > episode->start ? 1 : episode->count;
    int64_t end = episode->flags & EPISODE_OPEN ? voice->world->clock : episode->end;
    group->hours += 24 * (double)(end - episode->start) / (double)calendar->day_length;
}

static int best_first(const void *first, const void *second)
{
    const struct episode_group *a = first;
    const struct episode_group *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->first && b->first   ? ORDER(a->first, b->first)
           : a->blend && b->blend ? ORDER(a->blend, b->blend)
                                  : ORDER(!a->first, !b->first);
}

void groups_sort(struct buffer *items)
{
    if (items->size > 0)
        qsort(items->data, BUFFER_COUNT(items, struct episode_group), sizeof(struct episode_group),
              best_first);
}
