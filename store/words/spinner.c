#include "store/words/spinner.h"

#include <stdlib.h>

struct spinner spinner_of(const struct strands *strands, struct buffer *items)
{
    return (struct spinner){strands, items, keymap_of(0), keymap_of(0)};
}

void spinner_close(struct spinner *spinner)
{
    keymap_close(&spinner->keys);
    keymap_close(&spinner->places);
}

uint32_t spinner_key(struct spinner *spinner, const uint32_t *values, size_t count)
{
    uint32_t number = KEYMAP_ABSENT;
    for (size_t i = 0; i < count; i++)
        number = keymap_add(&spinner->keys, (uint64_t)number << 32 | values[i]);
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

void spinner_add(struct spinner *spinner, struct knot *knot, bool notable, uint32_t key)
{
    const struct voice *voice = spinner->strands->voice;
    const struct calendar *calendar = &voice->world->rules->calendar;
    const struct episode *episode = knot->episode;
    uint32_t place = keymap_add(&spinner->places, key);
    if (place == BUFFER_COUNT(spinner->items, struct strand)) {
        struct strand fresh = {knot, .best = episode, .days = 1, .notable = notable,
                               .task = task_name(&voice->world->terms, episode->task)};
        BUFFER_PUSH(spinner->items, fresh);
    }
    struct strand *strand = BUFFER_ITEMS(spinner->items, struct strand) + place;
    const struct episode *latest = strand->last ? strand->last->episode : NULL;
    bool is_resumed = latest && resumes(calendar, latest, episode);
    if (latest && !is_resumed) {
        struct moment before = moment_of(voice, strand->last->episode);
        struct moment now = moment_of(voice, episode);
        strand->scattered |= before.day != now.day || before.part != now.part;
        strand->days += calendar_day(calendar, strand->last->episode->start) !=
                        calendar_day(calendar, episode->start);
    }
    if (latest)
        strand->last->next_in_strand = knot;
    knot->next_in_strand = NULL;
    strand->last = knot;
    strand->best = episode->importance >= strand->best->importance ? episode : strand->best;
    strand->count++;
    strand->times += is_resumed ? 0 : episode->end > episode->start ? 1 : episode->count;
    int64_t end = episode->flags & EPISODE_OPEN ? voice->world->clock : episode->end;
    strand->hours += 24 * (double)(end - episode->start) / (double)calendar->day_length;
}

static int best_first(const void *first, const void *second)
{
    const struct strand *a = first;
    const struct strand *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    return a->first && b->first   ? ORDER(a->first, b->first)
           : a->blend && b->blend ? ORDER(a->blend, b->blend)
                                  : ORDER(!a->first, !b->first);
}

void strands_sort(struct buffer *items)
{
    if (items->size > 0)
        qsort(items->data, BUFFER_COUNT(items, struct strand), sizeof(struct strand), best_first);
}
