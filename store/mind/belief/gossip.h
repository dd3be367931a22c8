// Deeds in conversation: which of them an NPC brings up, and what telling one does.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/scene.h"

// The deeds that the speaker volunteers to the hearer, the most important first. They borrow from
// the speaker's mind, which telling them leaves in place. Returns how many.
size_t gossip_choose(const struct scene *scene, dice_key dice,
                     struct episode chosen[CONVERSATION_MAX_REMARKS]);

// Whom a speaker names as the doer. Zero for the one that it remembers.
struct blame {
    term_id actor;
    enum motive motive;
};

// The speaker's side of telling one of its episodes, which the tale borrows from.
struct tale gossip_make_tale(const struct scene *scene, const struct episode *episode,
                             term_id blame);

// The amends that go with a deed that is told truthfully, if the speaker may mention them.
bool gossip_find_amends(const struct scene *scene, const struct episode *episode, term_id blame,
                        struct episode *amends);

// Only the second goes on to any amends for it.
void gossip_tell_alone(const struct scene *scene, const struct episode *episode,
                       struct blame blame);
void gossip_tell(const struct scene *scene, const struct episode *episode, struct blame blame);
