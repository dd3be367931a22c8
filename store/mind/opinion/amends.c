#include "store/mind/opinion/amends.h"

#include "store/mind/episodic/recall.h"
#include "store/mind/opinion/appraisal.h"

bool amends_find(const struct entity *npc, term_id key, struct episode *found)
{
    const struct history *history = &npc->mind->history;
    struct history_reader reader = history_read(history);
    while (key && history->may_have_amends && history_next(&reader)) {
        if (history_whole(&reader)->amends == key) {
            *found = reader.episode;
            return true;
        }
    }
    return false;
}

// The mark stays on the deed, so that the grudge does not come back if the amends fade first.
void amends_link(struct world *world, struct entity *npc, const struct episode *added)
{
    term_id key = added->amends ? added->amends : added->key;
    struct episode amends;
    struct episode deed;
    if (!amends_find(npc, key, &amends) ||
        !recall_by_key(world, npc, terms_text(&world->terms, key), &deed) || deed.valence >= 0 ||
        (deed.flags & EPISODE_AMENDED))
        return;
    deed.flags |= EPISODE_AMENDED;
    appraisal_revise(world, npc, world_rules_of(world, npc), &deed);
    // They are told as eagerly as the deed is, and kept as long.
    if (amends.via != VIA_SELF && amends.importance < deed.importance &&
        amends_find(npc, key, &amends)) {
        episode_set_importance(&amends, deed.importance);
        appraisal_revise(world, npc, world_rules_of(world, npc), &amends);
    }
}

void amends_unlink(struct world *world, struct entity *npc, term_id key)
{
    struct episode deed;
    if (!key || amends_find(npc, key, &deed) ||
        !recall_by_key(world, npc, terms_text(&world->terms, key), &deed) ||
        !(deed.flags & EPISODE_AMENDED))
        return;
    deed.flags &= (uint16_t)~EPISODE_AMENDED;
    appraisal_revise(world, npc, world_rules_of(world, npc), &deed);
}
