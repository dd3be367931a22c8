#include "store/mind/belief/shared_deeds.h"

#include "store/mind/opinion/opinion.h"

enum discretion shared_deeds_trust(const struct world *world, const struct entity *npc,
                                   term_id listener)
{
    if (listener == npc->id)
        return DISCRETION_PRIVATE;
    millionths regard = listener ? millionths_from(opinion_regard(world, npc, listener)) : 0;
    return regard >= world_rules_of(world, npc)->rumours.secret_affinity ? DISCRETION_SECRET
                                                                         : DISCRETION_NONE;
}

// The place of the first note of a later episode.
static uint32_t place_after(const struct beliefs *beliefs, uint64_t episode)
{
    uint32_t place;
    BISECT(place, beliefs->shared_count, beliefs->shared[place].episode <= episode);
    return place;
}

const struct shared_deed *shared_deeds_find(const struct entity *npc, uint64_t episode,
                                            term_id other)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = place_after(beliefs, episode);
         i-- > 0 && beliefs->shared[i].episode == episode;) {
        if (beliefs->shared[i].other == other)
            return &beliefs->shared[i];
    }
    return NULL;
}

static void drop_at(struct world *world, struct entity *npc, uint32_t place)
{
    struct beliefs *beliefs = beliefs_edit(world, npc);
    terms_release(&world->terms, beliefs->shared[place].other);
    terms_release(&world->terms, beliefs->shared[place].blamed);
    array_close_gap(beliefs->shared, &beliefs->shared_count, place, sizeof *beliefs->shared);
}

void shared_deeds_drop(struct world *world, struct entity *npc, uint64_t episode, term_id other)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = place_after(beliefs, episode);
         i-- > 0 && beliefs->shared[i].episode == episode;) {
        if (!other || beliefs->shared[i].other == other)
            drop_at(world, npc, i);
    }
}

void shared_deeds_drop_person(struct world *world, struct entity *npc, term_id id)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = beliefs->shared_count; i-- > 0;) {
        if (beliefs->shared[i].other == id || beliefs->shared[i].blamed == id)
            drop_at(world, npc, i);
    }
}

static void insert_at(struct world *world, struct beliefs *beliefs, uint32_t place,
                      struct shared_deed note)
{
    terms_retain(&world->terms, note.other);
    terms_retain(&world->terms, note.blamed);
    HEAP_RESERVE(&world->heap, beliefs->shared, beliefs->shared_capacity,
                 beliefs->shared_count + 1);
    array_open_gap(beliefs->shared, &beliefs->shared_count, place, sizeof note);
    beliefs->shared[place] = note;
}

void shared_deeds_append(struct world *world, struct beliefs *beliefs, struct shared_deed note)
{
    insert_at(world, beliefs, beliefs->shared_count, note);
}

// Losing a witness only makes the NPC more careful, so lies go last.
static uint32_t first_to_go(const struct beliefs *beliefs)
{
    for (uint32_t i = 0; i < beliefs->shared_count; i++) {
        if (!beliefs->shared[i].blamed)
            return i;
    }
    return 0;
}

void shared_deeds_note(struct world *world, struct entity *npc, struct shared_deed note)
{
    struct beliefs *beliefs = beliefs_edit(world, npc);
    const struct shared_deed *earlier = shared_deeds_find(npc, note.episode, note.other);
    if (earlier)
        terms_replace(&world->terms, &beliefs->shared[earlier - beliefs->shared].blamed,
                      note.blamed);
    else
        insert_at(world, beliefs, place_after(beliefs, note.episode), note);
    while (beliefs->shared_count > world->rules->limits.shared_deeds)
        drop_at(world, npc, first_to_go(beliefs));
}

// By insertion, as the notes of one episode must keep their order, and few are out of place.
void shared_deeds_sort(struct beliefs *beliefs)
{
    for (uint32_t i = 1; i < beliefs->shared_count; i++) {
        struct shared_deed note = beliefs->shared[i];
        uint32_t place = i;
        for (; place > 0 && beliefs->shared[place - 1].episode > note.episode; place--)
            beliefs->shared[place] = beliefs->shared[place - 1];
        beliefs->shared[place] = note;
    }
}
