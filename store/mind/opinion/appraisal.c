#include "store/mind/opinion/appraisal.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/opinion/ties.h"

// Times the importance that the game gave, however far the news has come.
#define IMPORTANCE_TO_THE_CLOSEST 1.25

void appraisal_make(const struct world *world, const struct entity *npc, struct episode *record)
{
    bool is_target = record->target == npc->id;
    if (record->valence == 0 || (is_target && record->via != VIA_HEARD))
        return;
    if (record->valence < 0 && !is_target && episode_is_with(&world->terms, record, npc->id))
        record->flags |= EPISODE_COMPLICIT;
    double tie = is_target ? 1 : tie_to(world, npc, world_rules_of(world, npc), record->target);
    if (tie <= 0)
        return;
    // The game gave the importance that it has for its target.
    double most = fmin(
        (is_target ? 1 : IMPORTANCE_TO_THE_CLOSEST) * episode_given_importance(record), MILLION);
    double gain = tie * fabs(millionths_value(record->valence)) * (most - record->importance);
    episode_set_importance(record, record->importance + (millionths)fmax(gain, 0));
}

void appraisal_add(struct world *world, struct entity *npc, const struct episode *record,
                   const struct evidence *grounds)
{
    const struct rules *rules = world_rules_of(world, npc);
    history_add_settled(world, &npc->mind->history, record);
    tallies_count(world, npc, rules, record, 1);
    if (record->amends || (record->key && record->via == VIA_HEARD)) // or else its key is new
        amends_link(world, npc, record);
    feed_learned(&world->feed, &(struct learned_event){npc, grounds->t, record});
    if (record->flags & EPISODE_FATAL)
        deaths_learn(world, npc, record->target, grounds);
    forgetting_enforce_cap(world, npc, rules, world->today);
}

void appraisal_revise(struct world *world, struct entity *npc, const struct rules *rules,
                      const struct episode *record)
{
    struct episode old;
    if (npc->mind->history.tallies && history_find(&npc->mind->history, record->id, &old))
        tallies_count(world, npc, rules, &old, -1);
    tallies_count(world, npc, rules, record, 1);
    history_replace(world, &npc->mind->history, record);
    entity_note_change(npc);
}
