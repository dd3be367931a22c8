#include "store/mind/episodic/history.h"

#include "store/mind/episodic/discretion.h"
#include "store/mind/episodic/task_index.h"
#include "store/world/world.h"

void history_init(struct history *history)
{
    *history = (struct history){.stack.deadline = TICKS_FOREVER};
}

void history_close(struct history *history, struct heap *heap)
{
    for (uint32_t i = 0; i < history->live_count; i++)
        objects_free(&history->live[i].objects, heap);
    task_index_drop(history);
    heap_free(heap, history->tallies);
    heap_free(heap, history->unpacked);
    heap_free(heap, history->live);
    pages_free(&history->pages, heap);
}

void history_trim(struct history *history, struct heap *heap)
{
    history->live = heap_trim(heap, history->live, &history->live_capacity, history->live_count,
                              sizeof *history->live);
}

static void count_in(struct world *world, struct history *history, const struct episode *episode)
{
    episode_retain(&world->terms, episode);
    history->pinned_count += (episode->flags & EPISODE_PINNED) != 0;
    history->may_have_guarded |= episode->via == VIA_SELF && discretion_of_deed(episode, 0);
    history->may_have_amends |= episode->amends != 0;
    history->count++;
    world->totals.episodes++;
}

static void count_out(struct world *world, struct history *history, const struct episode *episode)
{
    assert(history->count > 0 && world->totals.episodes >= history->count);
    assert(history->pinned_count > 0 || !(episode->flags & EPISODE_PINNED));
    episode_release(&world->terms, episode);
    history->pinned_count -= (episode->flags & EPISODE_PINNED) != 0;
    history->count--;
    world->totals.episodes--;
}

struct episode *history_add_live(struct world *world, struct history *history,
                                 const struct episode *episode)
{
    HEAP_RESERVE(&world->heap, history->live, history->live_capacity, history->live_count + 1);
    count_in(world, history, episode);
    history->live[history->live_count] = *episode;
    history->live[history->live_count].objects = objects_copy(&episode->objects, &world->heap);
    return &history->live[history->live_count++];
}

void history_add_settled(struct world *world, struct history *history,
                         const struct episode *episode)
{
    count_in(world, history, episode);
    pages_append(&history->pages, &world->heap, episode);
}

void history_settle(struct world *world, struct history *history)
{
    int64_t horizon = history->latest_start - world->rules->continue_ticks;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->live_count; i++) {
        const struct episode *episode = &history->live[i];
        // In a crowd, the oldest of those that are least likely to be wanted make way first.
        bool likely = episode->flags & (EPISODE_PARENT | EPISODE_REPEATABLE);
        bool crowded =
            kept + (history->live_count - i) > (likely ? HISTORY_MAX_LIVE : HISTORY_MAX_LIVE / 2);
        bool can_change = (episode->flags & (EPISODE_JOINABLE | EPISODE_REPEATABLE)) &&
                          episode->end >= horizon && !crowded;
        if (!can_change && !(episode->flags & EPISODE_OPEN)) {
            pages_append(&history->pages, &world->heap, episode);
            objects_free(&episode->objects, &world->heap);
        } else if (kept++ != i) {
            history->live[kept - 1] = *episode;
        }
    }
    history->live_count = kept;
}

static void remove_packed_if(struct world *world, struct history *history,
                             const struct removal *removal)
{
    uint32_t removed =
        pages_remove_if(&history->pages, &world->terms, removal, &history->pinned_count);
    history->count -= removed;
    world->totals.episodes -= removed;
    if (removed > 0)
        task_index_drop(history);
}

size_t history_remove_if(struct world *world, struct history *history,
                         const struct removal *removal)
{
    uint32_t before = history->count;
    remove_packed_if(world, history, removal);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->live_count; i++) {
        if (removal->test(&history->live[i], removal->context)) {
            if (removal->farewell)
                removal->farewell(&history->live[i], removal->context);
            count_out(world, history, &history->live[i]);
            objects_free(&history->live[i].objects, &world->heap);
        } else {
            history->live[kept++] = history->live[i];
        }
    }
    history->live_count = kept;
    return before - history->count;
}

void history_replace(struct world *world, struct history *history, const struct episode *episode)
{
    struct episode copy = *episode;
    copy.objects = objects_copy(&episode->objects, &world->heap);
    count_in(world, history, &copy);
    for (uint32_t i = 0; i < history->live_count; i++) {
        struct episode *live = &history->live[i];
        if (live->id == copy.id) {
            count_out(world, history, live);
            objects_free(&live->objects, &world->heap);
            *live = copy;
            return;
        }
    }
    struct page_place place;
    if (pages_find(&history->pages, copy.id, &place)) {
        struct episode old;
        episode_unpack(pages_at(&history->pages, place), &old);
        count_out(world, history, &old);
        pages_remove_at(&history->pages, &world->heap, place);
        task_index_drop(history);
    }
    pages_append(&history->pages, &world->heap, &copy);
    objects_free(&copy.objects, &world->heap);
}

void history_unpack(struct history *history, struct heap *heap)
{
    uint32_t count = history->count - history->live_count;
    struct episode *all = heap_resize(heap, NULL, count * sizeof *all);
    struct history_reader reader = history_read(history);
    for (uint32_t i = 0; i < count && history_next(&reader); i++)
        all[i] = *history_whole(&reader);
    history->unpacked = all;
}

static bool next_unpacked(struct history_reader *reader)
{
    const struct history *history = reader->history;
    while (reader->unpacked_index < history->count - history->live_count) {
        const struct episode *episode = &history->unpacked[reader->unpacked_index++];
        if (max_i64(episode->end, episode->heard_at) >= reader->least_end) {
            reader->episode = *episode;
            return true;
        }
    }
    return false;
}

static bool next_packed(struct history_reader *reader)
{
    const struct pages *pages = &reader->history->pages;
    struct packed_episode packed = pages_next(pages, &reader->place, reader->least_end);
    if (!packed.lead)
        return false;
    const struct episode_page *next = &pages->all[reader->place.page + 1];
    if (reader->place.index == 1 && reader->place.page + 1 < pages->count &&
        next->latest >= reader->least_end)
        prefetch_bytes(next->bytes, next->capacity);
    history_take_head(reader, packed);
    return true;
}

const struct episode *history_next(struct history_reader *reader)
{
    const struct history *history = reader->history;
    if (history->unpacked ? next_unpacked(reader) : next_packed(reader))
        return &reader->episode;
    if (reader->live_index == history->live_count)
        return NULL;
    reader->rest = NULL;
    reader->episode = history->live[reader->live_index++];
    return &reader->episode;
}

const struct episode *history_whole(struct history_reader *reader)
{
    if (reader->rest)
        episode_unpack_rest(reader->rest, reader->end, &reader->episode);
    reader->rest = NULL;
    return &reader->episode;
}

bool history_find(const struct history *history, uint64_t id, struct episode *found)
{
    struct page_place place;
    if (pages_find(&history->pages, id, &place)) {
        episode_unpack(pages_at(&history->pages, place), found);
        return true;
    }
    for (uint32_t i = 0; i < history->live_count; i++) {
        if (history->live[i].id == id) {
            *found = history->live[i];
            return true;
        }
    }
    return false;
}

void history_empty(struct world *world, struct history *history)
{
    for (struct history_reader reader = history_read(history); history_next(&reader);)
        episode_release(&world->terms, history_whole(&reader));
    world->totals.episodes -= history->count;
    history_close(history, &world->heap);
    history_init(history);
}

void history_rewrite(struct world *world, struct history *history, bool settle,
                     episode_editor *edit, void *context)
{
    struct history old = *history;
    *history = (struct history){.latest_start = old.latest_start, .stack = old.stack};
    struct history_reader reader = history_read(&old);
    while (history_next(&reader)) {
        bool live = reader.live_index > 0 && !settle;
        struct episode episode = *history_whole(&reader);
        episode.objects = objects_copy(&episode.objects, NULL);
        bool kept = edit(&episode, context);
        if (kept && live)
            history_add_live(world, history, &episode);
        else if (kept)
            history_add_settled(world, history, &episode);
        objects_free(&episode.objects, NULL);
    }
    history_empty(world, &old);
}
