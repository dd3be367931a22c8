#include "store/mind/episodic/stack.h"

#include <inttypes.h>

bool stack_check(struct world *world, term_id actor, int64_t t, struct fault *fault)
{
    struct entity *entity = world_entity(world, actor);
    if (!entity)
        return true;
    const struct task_stack *stack = &entity->mind->history.stack;
    if (stack->deadline == TICKS_FOREVER || t >= stack->start)
        return true;
    return fault_set(fault, FAULT_CONFLICT, "t",
                     "`t` is %" PRId64 ", but \"%.*s\" began its current task at %" PRId64
                     "; send what happened earlier as a `do` with an `end`",
                     t, TEXT_QUOTE(terms_text(&world->terms, actor)), stack->start);
}

unsigned stack_levels(const struct history *history, uint32_t levels[TASK_MAX_LEVELS])
{
    unsigned depth = 0;
    for (uint32_t i = 0; i < history->live_count && depth < TASK_MAX_LEVELS; i++) {
        if (history->live[i].flags & EPISODE_OPEN)
            levels[depth++] = i;
    }
    return depth;
}

enum discretion stack_discretion(const struct history *history)
{
    enum discretion most = DISCRETION_NONE;
    for (uint32_t i = 0; history->may_have_guarded && i < history->live_count; i++) {
        if (history->live[i].flags & EPISODE_OPEN)
            most = discretion_max(most, discretion_of_deed(&history->live[i], 0));
    }
    return most;
}

void stack_unwind(struct history *history, unsigned kept, int64_t t)
{
    for (uint32_t i = 0; i < history->live_count; i++) {
        struct episode *episode = &history->live[i];
        if (!(episode->flags & EPISODE_OPEN))
            continue;
        episode->end = max_i64(episode->end, t);
        if (episode->level > kept)
            episode->flags &= (uint16_t)~EPISODE_OPEN;
    }
}

void stack_stop(struct entity *entity, int64_t t)
{
    stack_unwind(&entity->mind->history, 0, t);
    entity->mind->history.stack = (struct task_stack){.deadline = TICKS_FOREVER};
    entity_note_change(entity);
}
