#include "store/episodic/history.h"

#include "store/episodic/task_index.h"
#include "store/world/world.h"

void history_init(struct history *history)
{
    *history = (struct history){.stack.deadline = TICKS_FOREVER};
}

void history_free(struct history *history, struct heap *heap)
{
    for (uint32_t i = 0; i < history->live_count; i++)
        objects_free(&history->live[i].objects, heap);
    task_index_drop(history);
    heap_free(heap, history->live);
    heap_free(heap, history->packed);
}

size_t history_bytes(const struct history *history)
{
    return heap_cost(history->live) + heap_cost(history->packed);
}

void history_trim(struct history *history, struct heap *heap)
{
    history->live = heap_trim(heap, history->live, &history->live_capacity, history->live_count,
                              sizeof *history->live);
    history->packed =
        heap_trim(heap, history->packed, &history->packed_capacity, history->packed_size, 1);
}

static void count_in(struct world *world, struct history *history, const struct episode *episode)
{
    episode_retain(&world->terms, episode);
    history->pinned_count += (episode->flags & EPISODE_PINNED) != 0;
    history->count++;
    world->episode_count++;
}

static void count_out(struct world *world, struct history *history, const struct episode *episode)
{
    episode_release(&world->terms, episode);
    history->pinned_count -= (episode->flags & EPISODE_PINNED) != 0;
    history->count--;
    world->episode_count--;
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

static void append_packed(struct world *world, struct history *history,
                          const struct episode *episode)
{
    uint8_t packed[EPISODE_PACKED_MAX];
    size_t size = episode_pack(episode, packed);
    const struct objects *objects = &episode->objects;
    HEAP_RESERVE(&world->heap, history->packed, history->packed_capacity,
                 history->packed_size + size + objects->size);
    memcpy(history->packed + history->packed_size, packed, size);
    memcpy(history->packed + history->packed_size + size, objects_bytes(objects), objects->size);
    history->packed_size += (uint32_t)size + objects->size;
}

void history_add_settled(struct world *world, struct history *history,
                         const struct episode *episode)
{
    count_in(world, history, episode);
    append_packed(world, history, episode);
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
            append_packed(world, history, episode);
            objects_free(&episode->objects, &world->heap);
        } else if (kept++ != i) {
            history->live[kept - 1] = *episode;
        }
    }
    history->live_count = kept;
}

static void see_off(struct world *world, struct history *history, const struct removal *removal,
                    const struct episode *episode)
{
    if (removal->farewell)
        removal->farewell(episode, removal->context);
    count_out(world, history, episode);
}

static void remove_packed_if(struct world *world, struct history *history,
                             const struct removal *removal)
{
    uint32_t kept = 0;
    for (uint32_t offset = 0, size = 0; offset < history->packed_size; offset += size) {
        const uint8_t *packed = history->packed + offset;
        size = (uint32_t)episode_packed_size(packed);
        struct episode episode;
        const uint8_t *rest = episode_unpack_head(packed, &episode);
        if (removal->test(&episode, removal->context)) {
            episode_unpack_rest(rest, packed + size, &episode);
            see_off(world, history, removal, &episode);
            continue;
        }
        if (kept != offset)
            memmove(history->packed + kept, packed, size);
        kept += size;
    }
    if (kept < history->packed_size)
        task_index_drop(history);
    history->packed_size = kept;
}

size_t history_remove_if(struct world *world, struct history *history,
                         const struct removal *removal)
{
    uint32_t before = history->count;
    remove_packed_if(world, history, removal);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->live_count; i++) {
        if (removal->test(&history->live[i], removal->context)) {
            see_off(world, history, removal, &history->live[i]);
            objects_free(&history->live[i].objects, &world->heap);
        } else {
            history->live[kept++] = history->live[i];
        }
    }
    history->live_count = kept;
    return before - history->count;
}

static bool has_id(const struct episode *head, const void *id)
{
    return head->id == *(const uint64_t *)id;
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
    remove_packed_if(world, history, &(struct removal){has_id, .context = &copy.id});
    append_packed(world, history, &copy);
    objects_free(&copy.objects, &world->heap);
}

const struct episode *history_next(struct history_reader *reader)
{
    const struct history *history = reader->history;
    if (reader->packed_offset < history->packed_size) {
        const uint8_t *packed = history->packed + reader->packed_offset;
        reader->packed_offset += (uint32_t)episode_packed_size(packed);
        reader->rest = episode_unpack_head(packed, &reader->episode);
        return &reader->episode;
    }
    if (reader->live_index == history->live_count)
        return NULL;
    reader->rest = NULL;
    reader->episode = history->live[reader->live_index++];
    return &reader->episode;
}

const struct episode *history_whole(struct history_reader *reader)
{
    if (reader->rest)
        episode_unpack_rest(reader->rest, reader->history->packed + reader->packed_offset,
                            &reader->episode);
    reader->rest = NULL;
    return &reader->episode;
}

bool history_find(const struct history *history, uint64_t id, struct episode *found)
{
    struct history_reader reader = history_read(history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->id == id) {
            *found = *history_whole(&reader);
            return true;
        }
    }
    return false;
}
