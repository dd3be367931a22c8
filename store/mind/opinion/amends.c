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

struct keymap amends_list(const struct entity *npc, struct buffer *amends)
{
    const struct history *history = &npc->mind->history;
    struct keymap keys = keymap_of(0);
    struct history_reader reader = history_read(history);
    while (history->may_have_amends && history_next(&reader)) {
        const struct episode *episode = history_whole(&reader);
        uint32_t known = keys.count;
        if (episode->amends && keymap_add(&keys, episode->amends) == known)
            BUFFER_PUSH(amends, *episode);
    }
    return keys;
}

static bool awaits_amends(const struct episode *deed)
{
    return deed->valence < 0 && !(deed->flags & EPISODE_AMENDED);
}

// The mark stays on the deed, so that the grudge does not come back if the amends fade first.
static void link_pair(struct world *world, struct entity *npc, struct episode deed,
                      uint64_t amends_id)
{
    deed.flags |= EPISODE_AMENDED;
    appraisal_revise(world, npc, world_rules_of(world, npc), &deed);
    // They are told as eagerly as the deed is, and kept as long.
    struct episode amends;
    if (history_find(&npc->mind->history, amends_id, &amends) && amends.via != VIA_SELF &&
        amends.importance < deed.importance) {
        episode_set_importance(&amends, deed.importance);
        appraisal_revise(world, npc, world_rules_of(world, npc), &amends);
    }
}

void amends_link(struct world *world, struct entity *npc, const struct episode *added)
{
    term_id key = added->amends ? added->amends : added->key;
    struct episode amends;
    struct episode deed;
    if (amends_find(npc, key, &amends) &&
        recall_by_key(world, npc, terms_text(&world->terms, key), &deed) && awaits_amends(&deed))
        link_pair(world, npc, deed, amends.id);
}

// Linking moves episodes, so it first lists the pairs by their ids.
void amends_link_all(struct world *world, struct entity *npc)
{
    struct pair {
        uint64_t deed, amends;
    };
    const struct history *history = &npc->mind->history;
    struct buffer amends = {0};
    struct buffer pairs = {0};
    struct keymap keys = amends_list(npc, &amends);
    struct history_reader reader = history_read(history);
    while (amends.data && history_next(&reader)) {
        const struct episode *deed = history_whole(&reader);
        uint32_t place = keymap_find(&keys, deed->key);
        if (place == KEYMAP_ABSENT || !awaits_amends(deed))
            continue;
        struct pair pair = {deed->id, BUFFER_ITEMS(&amends, struct episode)[place].id};
        BUFFER_PUSH(&pairs, pair);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&pairs, struct pair); i++) {
        struct pair pair = BUFFER_ITEMS(&pairs, struct pair)[i];
        struct episode deed;
        if (history_find(history, pair.deed, &deed))
            link_pair(world, npc, deed, pair.amends);
    }
    keymap_close(&keys);
    buffer_close(&amends);
    buffer_close(&pairs);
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
