#include "store/mind/speech/pinning.h"

#include "store/mind/episodic/forgetting.h"
#include "store/mind/speech/speech.h"

bool pinning_check(struct world *world, const struct pinning *pinning, struct fault *fault)
{
    const struct entity *npc = world_entity(world, pinning->npc);
    struct episode episode;
    bool is_held = npc && (history_find(&npc->mind->history, pinning->episode, &episode) ||
                           speech_find_episode(npc, pinning->episode, (struct text){0}, &episode));
    return !is_held || !pinning->is_pinned || (episode.flags & EPISODE_PINNED) ||
           pins_check_room(world, pinning->npc, 1, fault);
}

bool pinning_apply(struct world *world, const struct pinning *pinning)
{
    if (!world_entity(world, pinning->npc))
        return false;
    struct entity *npc = entity_edit(world, pinning->npc);
    struct kept_line *line = speech_find(speech_of(npc), pinning->episode);
    if (line)
        speech_pin(npc->mind->speech, line, pinning->is_pinned);
    return line || forgetting_pin(world, npc, pinning->episode, pinning->is_pinned);
}
