#include "store/engine/format_1.h"

#include "store/base/keymap.h"
#include "store/mind/episodic/discretion.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/timing/timing.h"

// A set for each measure of discretion.
struct marks {
    struct keymap sets[DISCRETION_COUNT];
};

struct marking {
    const struct terms *terms;
    struct marks plots, tasks, task_names, starts;
};

static void mark(struct marks *marks, uint64_t key, enum discretion discretion)
{
    keymap_add(&marks->sets[discretion], key);
}

static enum discretion marked(const struct marks *marks, uint64_t key)
{
    enum discretion discretion = DISCRETION_PRIVATE;
    while (discretion != DISCRETION_NONE &&
           keymap_find(&marks->sets[discretion], key) == KEYMAP_ABSENT)
        discretion--;
    return discretion;
}

// Returns whether there are any. Each pass takes the marks one level further up.
static bool find_guarded(const struct entity *entity, struct marking *marking)
{
    bool any = false;
    for (unsigned level = TASK_MAX_LEVELS, next; level > 0; level = next) {
        next = 0;
        struct history_reader reader = history_read(&entity->mind->history);
        for (const struct episode *head; (head = history_next(&reader));) {
            next = head->level < level && head->level > next ? head->level : next;
            if (head->via != VIA_SELF || head->level != level)
                continue;
            const struct episode *episode = history_whole(&reader);
            enum discretion own = discretion_of_deed(episode, entity->id);
            enum discretion all = discretion_max(own, marked(&marking->plots, episode->id));
            if (all != DISCRETION_NONE)
                mark(&marking->plots, episode->parent, all);
            if (own == DISCRETION_NONE)
                continue;
            any = true;
            mark(&marking->tasks, episode->task, own);
            mark(&marking->task_names, task_name(marking->terms, episode->task), own);
            mark(&marking->starts, (uint64_t)episode->start, own);
        }
    }
    return any;
}

static bool mark_plot(struct episode *episode, void *context)
{
    discretion_note_step(episode, marked(&((struct marking *)context)->plots, episode->id));
    return true;
}

// Nothing ties a storing to its episode, so all of that task are taken to be alike.
static uint8_t discretion_of_task(const struct marking *marking, term_id task)
{
    term_id path[TASK_MAX_LEVELS];
    enum discretion most = DISCRETION_NONE;
    for (unsigned i = task_path(marking->terms, task, path); i-- > 0;)
        most = discretion_max(most, marked(&marking->tasks, path[i]));
    return (uint8_t)most;
}

static bool mark_storing(struct storing *storing, const struct activity *activity, void *marking)
{
    storing->discretion = discretion_of_task(marking, activity->task);
    return true;
}

static void mark_timing(struct terms *terms, struct timing *timing, struct marking *marking)
{
    diary_filter(&timing->diary, terms, mark_storing, marking);
    if (timing->open.task)
        timing->open_discretion = discretion_of_task(marking, timing->open.task);
    for (uint32_t i = 0; i < timing->habits.count; i++) {
        struct habit *habit = &timing->habits.items[i];
        habit->guarded = marked(&marking->task_names, habit->name) ? UINT8_MAX : 0;
    }
}

struct accomplice {
    const struct terms *terms;
    term_id id;
};

static bool mark_complicity(struct episode *episode, void *context)
{
    const struct accomplice *npc = context;
    if (episode->via != VIA_SELF && episode->valence < 0 && episode->target != npc->id &&
        episode_is_with(npc->terms, episode, npc->id))
        episode->flags |= EPISODE_COMPLICIT;
    return true;
}

void format_1_mark_discretion(struct world *world, struct entity *entity)
{
    history_rewrite(world, &entity->mind->history, false, mark_complicity,
                    &(struct accomplice){&world->terms, entity->id});
    struct marking marking = {&world->terms};
    struct marks *all[] = {&marking.plots, &marking.tasks, &marking.task_names, &marking.starts};
    for (size_t i = 0; i < COUNT_OF(all) * DISCRETION_COUNT; i++)
        all[i / DISCRETION_COUNT]->sets[i % DISCRETION_COUNT] = keymap_of(0);
    if (find_guarded(entity, &marking)) {
        history_rewrite(world, &entity->mind->history, false, mark_plot, &marking);
        if (entity->mind->timing)
            mark_timing(&world->terms, entity->mind->timing, &marking);
        for (uint32_t i = 0; i < sightings_of(entity)->count; i++) {
            struct sighting *sighting = &entity->mind->sightings->items[i];
            sighting->discretion = (uint8_t)marked(&marking.starts, (uint64_t)sighting->t);
        }
    }
    for (size_t i = 0; i < COUNT_OF(all) * DISCRETION_COUNT; i++)
        keymap_close(&all[i / DISCRETION_COUNT]->sets[i % DISCRETION_COUNT]);
}

static void list_thing(const struct world *world, term_id id, struct keymap *hashes)
{
    if (id)
        keymap_add(hashes, cold_name_hash(TERM_ID, terms_text(&world->terms, id)));
}

void format_1_list_things(const struct world *world, const struct entity *entity,
                          struct keymap *hashes)
{
    struct history_reader reader = history_read(&entity->mind->history);
    while (history_next(&reader)) {
        const struct episode *episode = history_whole(&reader);
        list_thing(world, episode->place, hashes);
        for (size_t offset = 0; offset < episode->objects.size;)
            list_thing(world, objects_next(&episode->objects, &offset), hashes);
    }
    const struct sightings *sightings = sightings_of(entity);
    for (uint32_t i = 0; i < sightings->count; i++) {
        list_thing(world, sightings->items[i].object, hashes);
        list_thing(world, sightings->items[i].place, hashes);
    }
}
