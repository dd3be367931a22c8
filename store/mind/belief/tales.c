#include "store/mind/belief/tales.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"

// The deed as it is passed on.
struct tale {
    struct episode record;
    struct evidence words;
    uint16_t hops; // of the deed itself, which a lie about its culprit does not reset
};

static struct episode record_of(const struct scene *scene, const struct episode *episode,
                                term_id actor)
{
    struct episode record = *episode;
    record.actor = episode_actor(episode, scene->speaker->id);
    rumour_blame(&record, actor);
    record.parent = 0;
    record.end = record.start;
    record.heard_at = max_i64(scene->t, record.start);
    record.why = record.text = record.data = 0;
    record.objects = objects_view(objects_bytes(&episode->objects), episode->objects.own_size,
                                  episode->objects.own_size);
    record.importance = millionths_from(millionths_value(episode->importance) *
                                        millionths_value(scene_rules(scene)->rumours.fading));
    record.flags &= EPISODE_SECRET;
    record.level = 1;
    record.via = VIA_HEARD;
    return record;
}

// Returns whether the listener now blames somebody else.
static bool weigh_culprit(const struct scene *scene, struct entity *listener,
                          const struct tale *tale, struct facet *culprit)
{
    struct world *world = scene->world;
    bool changed = facet_weigh(culprit, tale->record.actor,
                               trust_weigh(scene_trust(scene, listener), tale->words),
                               world_rules_of(world, listener));
    struct rumour *rumour = rumour_open(world, listener, tale->record.id);
    rumour_store_culprit(world, rumour, culprit);
    // Nobody tells a tale back to its teller.
    rumour_note_told(world, rumour, scene->speaker->id, world->rules->limits.told);
    return changed;
}

static void note_source(const struct scene *scene, struct rumour *rumour, term_id source,
                        uint16_t hops)
{
    terms_replace(&scene->world->terms, &rumour->source, source);
    rumour->hops = hops;
}

static void hear_anew(const struct scene *scene, struct entity *listener, const struct tale *tale)
{
    struct world *world = scene->world;
    struct facet culprit;
    facet_init(&culprit, 0, 0, world->today);
    weigh_culprit(scene, listener, tale, &culprit);
    note_source(scene, rumour_find(listener, tale->record.id), scene->speaker->id, tale->hops);
    history_add_settled(world, &listener->mind->history, &tale->record);
    feed_learned(&world->feed, &(struct learned_event){listener, scene->t, &tale->record});
    forgetting_enforce_cap(world, listener, world_rules_of(world, listener), world->today);
}

static void hear_again(const struct scene *scene, struct entity *listener, const struct tale *tale,
                       struct episode *known)
{
    struct world *world = scene->world;
    struct facet culprit;
    rumour_read_culprit(listener, known, world_rules_of(world, listener), world->today, &culprit);
    bool swayed = weigh_culprit(scene, listener, tale, &culprit);
    bool closer = known->via == VIA_HEARD && tale->record.importance > known->importance;
    // The source is the closest teller of what the listener believes. Its own eyes need none.
    struct rumour *rumour = rumour_find(listener, known->id);
    if (facet_first_piece(&culprit, 0)->recalled_type == EVIDENCE_OBSERVATION)
        note_source(scene, rumour, 0, 0);
    else if (swayed || (tale->record.actor == known->actor && tale->hops < rumour->hops))
        note_source(scene, rumour, scene->speaker->id, tale->hops);
    if (closer)
        known->importance = tale->record.importance;
    if (swayed) {
        rumour_blame(known, facet_value(&culprit));
        feed_learned(&world->feed, &(struct learned_event){listener, scene->t, known});
    }
    if (swayed || closer)
        history_replace(world, &listener->mind->history, known);
}

static struct evidence retell(const struct scene *scene, const struct episode *episode,
                              struct rumour *rumour)
{
    struct world *world = scene->world;
    struct facet culprit;
    rumour_read_culprit(scene->speaker, episode, world_rules_of(world, scene->speaker),
                        world->today, &culprit);
    struct evidence words =
        scene_statement(scene, *facet_first_piece(&culprit, 0), culprit.candidates[0].strength);
    if (!(culprit.flags & FACET_PINNED)) {
        facet_weigh(&culprit, facet_value(&culprit), scene_retelling(scene),
                    world_rules_of(world, scene->speaker));
        rumour_store_culprit(world, rumour, &culprit);
    }
    return words;
}

// A lie must be kept to, and a guarded deed need be kept from this hearer no longer.
static void note_shared(const struct scene *scene, const struct episode *episode, term_id blamed)
{
    struct entity *speaker = scene->speaker;
    struct shared_deed note = {episode->id, scene->hearer->id, blamed};
    if (blamed || discretion_of(&speaker->mind->history, *episode, speaker->id) != DISCRETION_NONE)
        shared_deeds_note(scene->world, speaker, note);
    else
        shared_deeds_drop(scene->world, speaker, note.episode, note.other);
}

void tale_tell(const struct scene *scene, const struct episode *episode, term_id blame)
{
    struct world *world = scene->world;
    term_id remembered = episode_actor(episode, scene->speaker->id);
    term_id actor = blame ? blame : remembered;
    struct rumour *rumour = rumour_open(world, scene->speaker, episode->id);
    struct tale tale = {record_of(scene, episode, actor),
                        actor == remembered ? retell(scene, episode, rumour) : scene_lie(scene),
                        hops_after(rumour->hops)};
    rumour_note_told(world, rumour, scene->hearer->id, world->rules->limits.told);
    note_shared(scene, episode, actor == remembered ? 0 : actor);

    for (uint32_t number = 0; number <= scene->overhearers.count; number++) {
        struct entity *listener = scene_listener(scene, number);
        struct episode known;
        if (listener->id == actor) // it knows best what it did
            continue;
        if (!history_find(&listener->mind->history, episode->id, &known))
            hear_anew(scene, listener, &tale);
        else if (known.via != VIA_SELF)
            hear_again(scene, listener, &tale, &known);
    }
    feed_said(&world->feed,
              &(struct utterance){scene->speaker->id, scene->hearer->id, .episode = episode,
                                  .actor = actor, .overheard_by = scene->overhearers,
                                  .lie = actor != remembered});
}
