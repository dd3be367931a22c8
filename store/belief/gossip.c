#include "store/belief/gossip.h"

#include "store/base/shortlist.h"
#include "store/belief/relations.h"
#include "store/belief/rumours.h"
#include "store/episodic/forgetting.h"

// A parent that was given no details is only a heading, with the importance of what lies below.
static bool is_deed(const struct episode *episode)
{
    return !(episode->flags & EPISODE_PARENT) || episode_has_own_details(episode);
}

static bool is_within(const struct history *history, struct episode episode, uint64_t ancestor)
{
    while (episode.id != ancestor && episode.parent > 0 &&
           history_find(history, episode.parent, &episode))
        continue;
    return episode.id == ancestor;
}

static bool is_hushed(const struct scene *scene, const struct episode *episode)
{
    const struct entity *speaker = scene->speaker;
    if (episode_actor(episode, speaker->id) == speaker->id && episode->valence < 0)
        return true;
    return (episode->flags & EPISODE_SECRET) &&
           relation_to(scene->world, speaker, scene->hearer->id).affinity <
               scene_rules(scene)->rumours.secret_affinity;
}

// A step would give away the plot that it is part of, and a plot owes its importance to its steps.
static bool has_hushed_kin(const struct scene *scene, const struct episode *episode)
{
    const struct history *history = &scene->speaker->history;
    struct history_reader reader = history_read(history);
    for (const struct episode *other; (other = history_next(&reader));) {
        bool above = other->level < episode->level;
        if (other->via == VIA_SELF && other->level != episode->level &&
            (above ? other->start <= episode->start : other->start >= episode->start) &&
            is_hushed(scene, history_whole(&reader)) &&
            (above ? is_within(history, *episode, other->id)
                   : is_within(history, *other, episode->id)))
            return true;
    }
    return false;
}

static bool would_tell(const struct scene *scene, const struct episode *episode)
{
    term_id hearer = scene->hearer->id;
    bool has_kin = episode->parent || (episode->flags & EPISODE_PARENT);
    return is_deed(episode) && episode->actor != hearer && !is_hushed(scene, episode) &&
           !rumour_was_told(rumour_find(scene->speaker, episode->id), hearer) &&
           !(has_kin && episode->via == VIA_SELF && has_hushed_kin(scene, episode));
}

static int most_important_first(const void *first, const void *second)
{
    const struct episode *a = first;
    const struct episode *b = second;
    return a->importance != b->importance ? ORDER(b->importance, a->importance)
                                          : ORDER(b->id, a->id);
}

size_t gossip_choose(const struct scene *scene, dice_key dice,
                     struct episode chosen[CONVERSATION_MAX_REMARKS])
{
    const struct rules *rules = scene_rules(scene);
    if (rules->rumours.per_conversation == 0)
        return 0;
    struct shortlist best =
        SHORTLIST(struct episode, (size_t)rules->rumours.per_conversation, most_important_first);
    struct history_reader reader = history_read(&scene->speaker->history);
    millionths least = rules->rumours.importance;
    for (const struct episode *head; (head = history_next_important(&reader, least));) {
        int64_t age_days = forgetting_age_days(head, &rules->calendar, scene->world->today);
        double chance =
            millionths_value(head->importance) * compound(rules->rumours.interest, age_days);
        if (dice_roll(dice_with(dice, head->id)) >= chance ||
            !would_tell(scene, history_whole(&reader)))
            continue;
        shortlist_offer(&best, &reader.episode);
        if (best.count >= best.limit) // nothing below the last can get in any more
            least = ((const struct episode *)shortlist_finish(&best))[best.limit - 1].importance;
    }
    const struct episode *episodes = shortlist_finish(&best);
    size_t count = best.count;
    for (size_t i = 0; i < count; i++)
        chosen[i] = episodes[i];
    shortlist_close(&best);
    return count;
}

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
    bool changed =
        facet_weigh(culprit, tale->record.actor, ear_take(scene_ear(scene, listener), tale->words),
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
    history_add_settled(world, &listener->history, &tale->record);
    feed_learned(&world->feed, &(struct lesson){listener, scene->t, &tale->record});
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
    if (facet_first_piece(&culprit, 0)->guise == EVIDENCE_OBSERVATION)
        note_source(scene, rumour, 0, 0);
    else if (swayed || (tale->record.actor == known->actor && tale->hops < rumour->hops))
        note_source(scene, rumour, scene->speaker->id, tale->hops);
    if (closer)
        known->importance = tale->record.importance;
    if (swayed) {
        rumour_blame(known, facet_value(&culprit));
        feed_learned(&world->feed, &(struct lesson){listener, scene->t, known});
    }
    if (swayed || closer)
        history_replace(world, &listener->history, known);
}

static struct evidence retell(const struct scene *scene, const struct episode *episode,
                              struct rumour *rumour)
{
    struct world *world = scene->world;
    struct facet culprit;
    rumour_read_culprit(scene->speaker, episode, world_rules_of(world, scene->speaker),
                        world->today, &culprit);
    struct evidence words =
        scene_statement(scene, *facet_first_piece(&culprit, 0), culprit.accounts[0].strength);
    if (!(culprit.flags & FACET_PINNED)) {
        facet_weigh(&culprit, facet_value(&culprit), scene_retelling(scene),
                    world_rules_of(world, scene->speaker));
        rumour_store_culprit(world, rumour, &culprit);
    }
    return words;
}

void gossip_tell(const struct scene *scene, const struct episode *episode, term_id blame)
{
    struct world *world = scene->world;
    term_id remembered = episode_actor(episode, scene->speaker->id);
    term_id actor = blame ? blame : remembered;
    struct rumour *rumour = rumour_open(world, scene->speaker, episode->id);
    struct tale tale = {record_of(scene, episode, actor),
                        actor == remembered ? retell(scene, episode, rumour) : scene_lie(scene),
                        hops_after(rumour->hops)};
    rumour_note_told(world, rumour, scene->hearer->id, world->rules->limits.told);

    for (uint32_t number = 0; number <= scene->overhearers.count; number++) {
        struct entity *listener = scene_listener(scene, number);
        struct episode known;
        if (listener->id == actor) // it knows best what it did
            continue;
        if (!history_find(&listener->history, episode->id, &known))
            hear_anew(scene, listener, &tale);
        else if (known.via != VIA_SELF)
            hear_again(scene, listener, &tale, &known);
    }
    feed_said(&world->feed,
              &(struct utterance){scene->speaker->id, scene->hearer->id, .episode = episode,
                                  .actor = actor, .overheard_by = scene->overhearers,
                                  .lie = actor != remembered});
}
