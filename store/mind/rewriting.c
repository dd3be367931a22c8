#include "store/mind/rewriting.h"

#include "store/base/keymap.h"
#include "store/names/spelling.h"

#include <xxhash.h>

static bool is_any_episode(const struct episode *head, const void *context)
{
    (void)head, (void)context;
    return true;
}

void empty_history(struct world *world, struct history *history)
{
    history_remove_if(world, history, &(struct removal){is_any_episode});
    history_free(history, &world->heap);
    history_init(history);
}

void rewrite_episodes(struct world *world, struct history *history, bool settle,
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
    empty_history(world, &old);
}

void rewrite_facets(struct world *world, struct beliefs *beliefs, facet_editor *edit, void *context)
{
    for (uint32_t i = beliefs->models.count; i-- > 0;) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            struct facet facet;
            facet_read(&at, &facet);
            if (edit(&facet, context))
                model_store(world, beliefs, &at, &facet);
            else
                model_remove(world, beliefs, &at);
        }
        model_close(world, beliefs, model_at(beliefs, i));
    }
}

static bool keeps_no_storing(struct storing *storing, const struct activity *activity,
                             void *context)
{
    (void)storing, (void)activity, (void)context;
    return false;
}

void empty_diary(struct terms *terms, struct diary *diary)
{
    diary_filter(diary, terms, keeps_no_storing, NULL);
}

// Gives each old activity's new number, as two may have become one. The caller frees the array.
static uint32_t *copy_activities(struct terms *terms, const struct diary *old, struct diary *diary,
                                 activity_editor *edit, void *context)
{
    uint32_t *numbers = heap_zeroed(NULL, (old->activities.count + 1) * sizeof *numbers);
    struct keymap seen = keymap_of(old->activities.count);
    struct activity activity;
    for (uint32_t offset = 0, i = 0; diary_next_activity(old, &offset, &activity); i++) {
        if (edit)
            edit(&activity, context);
        uint8_t packed[ACTIVITY_PACKED_MAX];
        size_t size = activity_pack(&activity, packed);
        numbers[i] = keymap_add(&seen, XXH3_64bits_withSeed(packed, size, terms->seed));
        if (numbers[i] == diary->activities.count)
            diary_append_activity(diary, terms, &activity);
    }
    keymap_close(&seen);
    return numbers;
}

void rewrite_diary(struct terms *terms, struct diary *diary, int64_t days, activity_editor *edit,
                   void *context)
{
    struct diary old = *diary;
    *diary = (struct diary){0};
    uint32_t *numbers = copy_activities(terms, &old, diary, edit, context);
    struct storing read = {0};
    for (uint32_t offset = 0; diary_next_sealed(&old, &offset, &read);) {
        struct storing storing = read;
        storing.activity = numbers[read.activity];
        storing.day += days;
        storing.arrival += days;
        diary_append_sealed(diary, terms->heap, &storing);
    }
    heap_free(NULL, numbers);
    struct activity activity;
    for (uint32_t offset = 0; diary_next_fresh(&old, &offset, &activity, &read);) {
        if (edit)
            edit(&activity, context);
        read.day += days;
        diary_add(diary, terms, &activity, &read, INT64_MAX);
    }
    diary->ahead_count = old.ahead_count;
    empty_diary(terms, &old);
}

term_id group_replacing(struct terms *terms, term_id group, term_id from, term_id to)
{
    struct term_list members = group_members(terms, group);
    if (!term_list_has(members, from))
        return group;
    struct buffer spelling = {0};
    for (uint32_t i = 0; i < members.count; i++)
        spelling_add(&spelling, terms_text(terms, members.ids[i] == from ? to : members.ids[i]));
    group = terms_borrow(terms, TERM_GROUP, buffer_text(&spelling));
    buffer_close(&spelling);
    return group;
}
