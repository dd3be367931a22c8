// The timing's steps as a part of a mind. Its codec is in timing_codec.c.
#include "store/mind/parts.h"
#include "store/mind/timing/timing.h"

bool timing_is_present(const struct entity *npc)
{
    return npc->mind->timing != NULL;
}

size_t timing_bytes(const struct entity *npc)
{
    const struct timing *timing = npc->mind->timing;
    return heap_cost(timing) + diary_bytes(&timing->diary) + heap_cost(timing->habits.items) +
           heap_cost(timing->network);
}

bool timing_night(const struct night_pass *night)
{
    return timing_pass_nights(night->world, night->npc, night->rules, night->morning,
                              night->nights);
}

static void remove_id(struct activity *activity, term_id id)
{
    for (uint32_t i = activity->id_count, count = i; i-- > 0;) {
        if (activity->ids[i] != id)
            continue;
        if (i < activity->object_count)
            activity->object_count--;
        else if (i < (uint32_t)activity->object_count + activity->person_count)
            activity->person_count--;
        array_close_gap(activity->ids, &count, i, sizeof *activity->ids);
        activity->id_count--;
    }
}

static void rewrite_activities(struct terms *terms, struct timing *timing, activity_editor *edit,
                               const void *context)
{
    diary_rewrite(terms, &timing->diary, 0, edit, (void *)context);
    if (timing->open.task) {
        struct activity before = timing->open;
        edit(&timing->open, (void *)context);
        activity_retain(terms, &timing->open);
        activity_release(terms, &before);
    }
}

static void scrub_activity(struct activity *activity, void *context)
{
    const struct scrub *scrub = context;
    activity->task = scrubbed_task(scrub, activity->task);
    remove_id(activity, scrub->id);
}

void timing_erase(const struct scrub *scrub)
{
    struct timing *timing = scrub->npc->mind->timing;
    struct terms *terms = &scrub->world->terms;
    rewrite_activities(terms, timing, scrub_activity, scrub);
    struct habits *habits = &timing->habits;
    for (uint32_t i = habits->count; i-- > 0;) {
        term_id name = habits->items[i].name;
        if (habits->items[i].kind == NODE_TASK ? scrub_drops_name(name, scrub->screen)
                                               : name == scrub->id) {
            terms_release(terms, name);
            array_close_gap(habits->items, &habits->count, i, sizeof *habits->items);
        }
    }
    for (unsigned i = 0; timing->network && i < NETWORK_CONTEXT_NODES; i++) {
        const struct context_node *node = &timing->network->contexts[i];
        if (screen_finds(scrub->screen, node->name,
                         node->kind == CONTEXT_STATE ? USED_AS_TEXT : USED_AS_NAME))
            network_clear_context(timing->network, terms, i);
    }
}

// No deed in the new world continues the last one.
void timing_rename(const struct renaming *renaming)
{
    renaming->npc->mind->timing->last_done = 0;
}

static void shift_network(const struct shift *shift, struct network *network)
{
    int64_t steps = shift->days * NETWORK_STEPS_A_DAY;
    network->next_step += steps;
    for (size_t i = 0; i < NETWORK_CONTEXT_NODES; i++) {
        network->contexts[i].start = ticks_shifted(network->contexts[i].start, shift->ticks);
        network->contexts[i].end = ticks_shifted(network->contexts[i].end, shift->ticks);
    }
    struct network *old = memcpy(heap_zeroed(NULL, sizeof *old), network, sizeof *old);
    for (int64_t i = 0; i < NETWORK_RECORDED_STEPS; i++) {
        network->winners[floor_mod(i + steps, NETWORK_RECORDED_STEPS)] = old->winners[i];
        network->settings[floor_mod(i + steps, NETWORK_RECORDED_STEPS)] = old->settings[i];
    }
    heap_free(NULL, old);
}

void timing_move(const struct shift *shift)
{
    struct timing *timing = shift->npc->mind->timing;
    timing_stop(shift->world, shift->npc, shift->world->clock);
    diary_rewrite(&shift->world->terms, &timing->diary, shift->days, NULL, NULL);
    timing->last_course = (struct course){0};
    timing->busy_until = ticks_shifted(timing->busy_until, shift->ticks);
    timing->habits.day += shift->days;
    if (timing->network)
        shift_network(shift, timing->network);
}

static void merge_activity(struct activity *activity, void *context)
{
    const struct merger *merger = context;
    if (term_list_has((struct term_list){activity->ids, activity->id_count}, merger->into))
        remove_id(activity, merger->id);
    for (unsigned i = 0; i < activity->id_count; i++)
        activity->ids[i] = merged_id(merger, activity->ids[i]);
}

void timing_merge(const struct merger *merger)
{
    struct timing *timing = merger->npc->mind->timing;
    rewrite_activities(&merger->world->terms, timing, merge_activity, merger);
    habits_merge(&timing->habits, &merger->world->terms, merger->id, merger->into);
}

// Two lives that ran side by side make no one routine, so the NPC keeps its own if it has any.
void timing_absorb(const struct merger *merger, struct entity *other)
{
    timing_stop(merger->world, other, merger->world->clock);
    if (merger->npc->mind->timing)
        return;
    merger->npc->mind->timing = other->mind->timing;
    merger->npc->mind->timing->last_done = 0;
    other->mind->timing = NULL;
}

void timing_release(struct world *world, struct entity *npc)
{
    struct terms *terms = &world->terms;
    struct timing *timing = npc->mind->timing;
    diary_release(&timing->diary, terms);
    if (timing->open.task)
        activity_release(terms, &timing->open);
    for (uint32_t i = 0; i < timing->habits.count; i++)
        terms_release(terms, timing->habits.items[i].name);
    for (size_t i = 0; timing->network && i < NETWORK_CONTEXT_NODES; i++)
        terms_release(terms, timing->network->contexts[i].name);
}

void timing_free(struct heap *heap, struct entity *npc)
{
    struct timing *timing = npc->mind->timing;
    diary_free(&timing->diary, heap);
    heap_free(heap, timing->habits.items);
    heap_free(heap, timing->network);
    heap_free(heap, timing);
}

const char *timing_check(const struct world *world, const struct entity *npc)
{
    (void)world;
    const struct diary *diary = &npc->mind->timing->diary;
    struct activity activity;
    struct storing storing = {0};
    uint32_t activities = 0;
    uint32_t sealed = 0;
    uint32_t fresh = 0;
    for (uint32_t offset = 0; diary_next_activity(diary, &offset, &activity); activities++)
        CHECK(activity.object_count + activity.person_count <= activity.id_count);
    for (uint32_t offset = 0; diary_next_sealed(diary, &offset, &storing); sealed++)
        CHECK(storing.activity < activities && storing.count > 0 && storing.day <= storing.arrival);
    for (uint32_t offset = 0; diary_next_fresh(diary, &offset, &activity, &storing); fresh++)
        CHECK(storing.concept < CONCEPT_COUNT);
    CHECK(activities == diary->activities.count && sealed == diary->sealed.count);
    CHECK(fresh == diary->fresh.count && diary->ahead_count <= fresh);
    return NULL;
}
