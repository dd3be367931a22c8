#include "store/mind/episodic/history_merger.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/parts.h"

void episode_merge(const struct merger *merger, struct episode *episode)
{
    term_id *ids[] = {&episode->actor, &episode->true_actor, &episode->target, &episode->place};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        *ids[i] = merged_id(merger, *ids[i]);
    if (episode->true_actor == episode->actor)
        episode->true_actor = 0;
    term_id *groups[] = {&episode->companions, &episode->audience};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        *groups[i] = group_replacing(&merger->world->terms, *groups[i], merger->id, merger->into);
    objects_replace(&episode->objects, merger->id, merger->into);
}

static bool merge_or_drop(struct episode *episode, void *context)
{
    const struct merger *merger = context;
    episode_merge(merger, episode);
    if (episode->actor != merger->npc->id)
        return true;
    rumour_drop(merger->world, merger->npc, episode->id);
    return false;
}

void history_merge(const struct merger *merger)
{
    struct world *world = merger->world;
    history_rewrite(world, &merger->npc->mind->history, false, merge_or_drop, (void *)merger);
    forgetting_enforce_cap(world, merger->npc, world_rules_of(world, merger->npc), world->today);
}

// Of two records of one deed, it keeps the one from closer at hand.
static void absorb_episode(const struct merger *merger, const struct entity *other,
                           const struct episode *episode)
{
    struct world *world = merger->world;
    struct history *history = &merger->npc->mind->history;
    struct episode known;
    bool is_known = history_find(history, episode->id, &known);
    if (is_known && known.via <= episode->via)
        return;
    rumour_drop(world, merger->npc, episode->id);
    (is_known ? history_replace : history_add_settled)(world, history, episode);
    rumour_copy(world, merger->npc, other, episode->id);
}

void history_absorb(const struct merger *merger, struct entity *other)
{
    struct history *history = &merger->npc->mind->history;
    tallies_drop(merger->world, merger->npc);
    stack_stop(other, merger->world->clock);
    history->latest_start = max_i64(history->latest_start, other->mind->history.latest_start);
    struct history_reader reader = history_read(&other->mind->history);
    while (history_next(&reader))
        absorb_episode(merger, other, history_whole(&reader));
    amends_link_all(merger->world, merger->npc);
}
