#include "store/mind/episodic/witnessing.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/opinion/appraisal.h"
#include "store/names/spelling.h"

// In a larger crowd, the witnesses of a secret keep it even from one another.
#define MOST_FELLOW_WITNESSES 16

term_id witnessing_audience(struct world *world, struct term_list witnesses)
{
    if (witnesses.count == 0 || witnesses.count > world->rules->limits.audience)
        return 0;
    struct buffer spelling = {0};
    for (uint32_t i = 0; i < witnesses.count; i++)
        spelling_add(&spelling, terms_text(&world->terms, witnesses.ids[i]));
    term_id audience = terms_intern(&world->terms, TERM_GROUP, buffer_text(&spelling));
    buffer_close(&spelling);
    return audience;
}

void witnessing_note(struct world *world, struct entity *npc, const struct deed *deed,
                     uint64_t episode)
{
    for (uint32_t i = 0; i < deed->witness_count; i++) {
        if (deed->witnesses[i] != npc->id)
            shared_deeds_note(world, npc, (struct shared_deed){episode, deed->witnesses[i]});
    }
}

struct evidence witnessing_sight(const struct world *world, const struct entity *npc,
                                 const struct episode *episode)
{
    return evidence_first_hand(EVIDENCE_OBSERVATION, episode->start, episode->place,
                               world_rules_of(world, npc)->evidence.observation);
}

static void show(struct world *world, struct entity *witness, const struct deed *deed,
                 struct episode seen)
{
    if (pins_count(witness) >= world->rules->limits.pinned)
        seen.flags &= (uint16_t)~EPISODE_PINNED;
    appraisal_make(world, witness, &seen);
    if ((seen.flags & (EPISODE_SECRET | EPISODE_COMPLICIT)) &&
        deed->witness_count <= MOST_FELLOW_WITNESSES)
        witnessing_note(world, witness, deed, seen.id);
    struct evidence sight = witnessing_sight(world, witness, &seen);
    deaths_doubt(world, witness, seen.actor, &sight);
    appraisal_add(world, witness, &seen, &sight);
}

void witnessing_show(struct world *world, const struct deed *deed, struct episode seen)
{
    seen.end = seen.start;
    seen.level = 1;
    seen.via = VIA_SAW;
    seen.why = 0;
    seen.flags &= (uint16_t)~EPISODE_DISGUISED;
    seen.actor = deed->seen_as ? deed->seen_as : deed->actor;
    seen.true_actor = seen.actor == deed->actor ? 0 : deed->actor;
    if (deed->witness_count == 1)
        seen.audience = 0;
    world_new_visit_mark(world);
    for (uint32_t i = 0; i < deed->witness_count; i++) {
        if (deed->witnesses[i] == deed->actor)
            continue;
        struct entity *witness = entity_edit(world, deed->witnesses[i]);
        if (world_mark_visited(world, witness))
            show(world, witness, deed, seen);
    }
}
