#include "store/mind/episodic/excision.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/discretion.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/timing/timing.h"

#include <stdlib.h>

struct cutting {
    struct world *world;
    struct entity *entity;
    struct buffer ids; // sorted
    struct objects objects;
    millionths importance;
    bool was_guarded;
};

static int by_id(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool lists(const struct buffer *ids, size_t count, uint64_t id)
{
    return bsearch(&id, ids->data, count, sizeof id, by_id) != NULL;
}

static void list_descendants(const struct history *history, unsigned top_level, struct buffer *ids)
{
    for (size_t count = 0; count < BUFFER_COUNT(ids, uint64_t); top_level++) {
        count = BUFFER_COUNT(ids, uint64_t);
        struct history_reader reader = history_read(history);
        for (const struct episode *head; (head = history_next(&reader));) {
            if (head->level == top_level + 1 && lists(ids, count, history_whole(&reader)->parent))
                BUFFER_PUSH(ids, head->id);
        }
        qsort(ids->data, BUFFER_COUNT(ids, uint64_t), sizeof(uint64_t), by_id);
    }
}

static bool is_cut(const struct episode *head, const void *context)
{
    const struct cutting *cutting = context;
    return lists(&cutting->ids, BUFFER_COUNT(&cutting->ids, uint64_t), head->id);
}

static void drop_rumour(const struct episode *episode, const void *context)
{
    const struct cutting *cutting = context;
    rumour_drop(cutting->world, cutting->entity, episode->id);
}

// What the children that are left give their parent.
struct legacy {
    bool holds_pin;
    enum discretion discretion;
    millionths importance; // -1 if there are none
    struct objects objects;
};

static struct legacy legacy_of(const struct history *history, const struct episode *parent)
{
    struct legacy legacy = {.importance = -1};
    struct history_reader reader = history_read(history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->level != parent->level + 1 || history_whole(&reader)->parent != parent->id)
            continue;
        legacy.holds_pin |= (head->flags & (EPISODE_PINNED | EPISODE_HOLDS_PIN)) != 0;
        legacy.discretion =
            discretion_max(legacy.discretion,
                           discretion_max(discretion_of_deed(head, 0), discretion_of_steps(head)));
        legacy.importance = (millionths)max_i64(legacy.importance, head->importance);
        for (size_t offset = 0; offset < head->objects.size;)
            objects_add(&legacy.objects, NULL, objects_next(&head->objects, &offset), OBJECTS_MAX);
    }
    return legacy;
}

static void mend_parent(const struct cutting *cutting, struct episode parent)
{
    struct world *world = cutting->world;
    struct history *history = &cutting->entity->mind->history;
    struct legacy legacy = legacy_of(history, &parent);
    if (!legacy.holds_pin)
        parent.flags &= (uint16_t)~EPISODE_HOLDS_PIN;
    if (cutting->was_guarded) {
        parent.flags &= (uint16_t) ~(EPISODE_HOLDS_SECRET | EPISODE_HOLDS_PRIVATE);
        discretion_note_step(&parent, legacy.discretion);
    }
    if (parent.importance == cutting->importance && !(parent.flags & EPISODE_RATED) &&
        !episode_has_own_details(&parent))
        parent.importance =
            legacy.importance >= 0
                ? legacy.importance
                : (millionths)min_i64(parent.importance, world->rules->episodes.importance);

    struct objects kept = {0};
    for (size_t offset = 0; offset < parent.objects.size;) {
        bool is_own = offset < parent.objects.own_size;
        term_id object = objects_next(&parent.objects, &offset);
        if (is_own || !objects_have(&cutting->objects, object) ||
            objects_have(&legacy.objects, object))
            objects_add(&kept, NULL, object, OBJECTS_MAX);
    }
    kept.own_size = parent.objects.own_size;
    parent.objects = kept;
    history_replace(world, history, &parent);
    objects_free(&kept, NULL);
    objects_free(&legacy.objects, NULL);
}

size_t excision_cut(struct world *world, struct entity *entity, uint64_t id)
{
    struct history *history = &entity->mind->history;
    struct episode episode;
    if (!history_find(history, id, &episode))
        return 0;
    timing_cut(world, entity, &episode);
    struct cutting cutting = {world, entity, .objects = objects_copy(&episode.objects, NULL),
                              .importance = episode.importance,
                              .was_guarded =
                                  discretion_of_deed(&episode, 0) || discretion_of_steps(&episode)};
    BUFFER_PUSH(&cutting.ids, id);
    list_descendants(history, episode.level, &cutting.ids);
    size_t count =
        history_remove_if(world, history, &(struct removal){is_cut, drop_rumour, &cutting});

    uint32_t open[TASK_MAX_LEVELS];
    if (episode.flags & EPISODE_OPEN)
        history->stack.signature = 0;
    if (stack_levels(history, open) == 0)
        history->stack = (struct task_stack){.deadline = TICKS_FOREVER};
    while (episode.parent && history_find(history, episode.parent, &episode))
        mend_parent(&cutting, episode);
    buffer_close(&cutting.ids);
    objects_free(&cutting.objects, NULL);
    return count;
}
