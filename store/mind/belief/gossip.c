#include "store/mind/belief/gossip.h"

#include "store/base/shortlist.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"

#define ROUNDING_MARGIN 1e-9

// A parent that was given no details is only a heading, with the importance of what lies below.
static bool is_deed(const struct episode *episode)
{
    return !(episode->flags & EPISODE_PARENT) || episode_has_own_details(episode);
}

static bool would_tell(const struct scene *scene, const struct episode *episode)
{
    const struct entity *speaker = scene->speaker;
    term_id hearer = scene->hearer->id;
    if (!is_deed(episode) || episode->actor == hearer ||
        rumour_was_told(speaker, episode->id, hearer) ||
        shared_deeds_find(speaker, episode->id, hearer))
        return false;
    enum discretion discretion = discretion_of(&speaker->mind->history, *episode, speaker->id);
    return discretion == DISCRETION_NONE ||
           discretion <= shared_deeds_trust(scene->world, speaker, hearer);
}

static int most_important_first(const void *first, const void *second)
{
    const struct episode *a = first;
    const struct episode *b = second;
    return a->importance != b->importance ? ORDER(b->importance, a->importance)
                                          : ORDER(b->id, a->id);
}

struct sifting {
    const struct rules *rules;
    int64_t today;
    dice_key dice;
    millionths least;
    int64_t latest; // of the glimpse that the interest below was worked out for
    double greatest_interest;
};

// Most deeds are old, and their roll fails even if they are the newest on their page.
static bool could_come_up(struct glimpse glimpse, void *context)
{
    struct sifting *sifting = context;
    if (glimpse.importance < sifting->least)
        return false;
    if (glimpse.latest != sifting->latest) {
        const struct rules *rules = sifting->rules;
        int64_t age_days = sifting->today - calendar_day(&rules->calendar, glimpse.latest);
        sifting->latest = glimpse.latest;
        sifting->greatest_interest = compound(rules->rumours.interest, age_days) + ROUNDING_MARGIN;
    }
    return dice_roll(dice_with(sifting->dice, glimpse.id)) * MILLION <=
           glimpse.importance * sifting->greatest_interest;
}

static bool comes_up(const struct episode *head, const struct sifting *sifting)
{
    const struct rules *rules = sifting->rules;
    int64_t age_days = forgetting_age_days(head, &rules->calendar, sifting->today);
    return head->importance >= sifting->least &&
           dice_roll(dice_with(sifting->dice, head->id)) <
               millionths_value(head->importance) * compound(rules->rumours.interest, age_days);
}

size_t gossip_choose(const struct scene *scene, dice_key dice,
                     struct episode chosen[CONVERSATION_MAX_REMARKS])
{
    const struct rules *rules = scene_rules(scene);
    if (rules->rumours.per_conversation == 0)
        return 0;
    struct shortlist best =
        SHORTLIST(struct episode, (size_t)rules->rumours.per_conversation, most_important_first);
    struct history_reader reader = history_read(&scene->speaker->mind->history);
    struct sifting sifting = {rules, scene->world->today, dice, rules->rumours.importance,
                              INT64_MIN};
    for (const struct episode *head; (head = history_next_if(&reader, could_come_up, &sifting));) {
        if (!comes_up(head, &sifting) || !would_tell(scene, history_whole(&reader)))
            continue;
        shortlist_offer(&best, &reader.episode);
        if (best.count >= best.limit) // nothing below the last can get in any more
            sifting.least =
                ((const struct episode *)shortlist_finish(&best))[best.limit - 1].importance;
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

static struct rumour_source source_of(const struct scene *scene, const struct tale *tale)
{
    return (struct rumour_source){scene->speaker->id, tale->hops};
}

// Nobody tells a tale back to its teller.
static void close_heard(const struct scene *scene, struct rumour_draft *draft)
{
    rumour_note_told(draft, scene->speaker->id, scene->world->rules->limits.told);
    rumour_close(draft);
}

static void hear_anew(const struct scene *scene, struct entity *listener, const struct tale *tale)
{
    struct world *world = scene->world;
    const struct rules *rules = world_rules_of(world, listener);
    struct facet culprit;
    facet_init(&culprit, 0, 0, world->today);
    facet_weigh(&culprit, tale->record.actor,
                trust_weigh(scene_trust(scene, listener), tale->words), rules);
    struct rumour_draft draft;
    rumour_open(&draft, world, listener, tale->record.id);
    rumour_set_culprit(&draft, &culprit);
    rumour_set_source(&draft, source_of(scene, tale));
    close_heard(scene, &draft);
    history_add_settled(world, &listener->mind->history, &tale->record);
    feed_learned(&world->feed, &(struct learned_event){listener, scene->t, &tale->record});
    forgetting_enforce_cap(world, listener, rules, world->today);
}

static void hear_again(const struct scene *scene, struct entity *listener, const struct tale *tale,
                       struct episode *known)
{
    struct world *world = scene->world;
    struct rumour_draft draft;
    rumour_open(&draft, world, listener, known->id);
    struct evidence words = trust_weigh(scene_trust(scene, listener), tale->words);
    term_id blamed = rumour_weigh(&draft, known, tale->record.actor, &words);
    bool swayed = blamed != known->actor;
    bool closer = known->via == VIA_HEARD && tale->record.importance > known->importance;
    // The source is the closest teller of what the listener believes. Its own eyes need none.
    float strength;
    if (rumour_grounds(&draft, known, &strength).recalled_type == EVIDENCE_OBSERVATION)
        rumour_set_source(&draft, (struct rumour_source){0});
    else if (swayed || (tale->record.actor == known->actor && tale->hops < draft.at.rumour.hops))
        rumour_set_source(&draft, source_of(scene, tale));
    close_heard(scene, &draft);
    if (closer)
        known->importance = tale->record.importance;
    if (swayed) {
        rumour_blame(known, blamed);
        feed_learned(&world->feed, &(struct learned_event){listener, scene->t, known});
    }
    if (swayed || closer)
        history_replace(world, &listener->mind->history, known);
}

static struct evidence retell(const struct scene *scene, const struct episode *episode,
                              struct rumour_draft *draft)
{
    float strength;
    struct evidence first = rumour_grounds(draft, episode, &strength);
    struct evidence retelling = scene_retelling(scene);
    if (episode->via != VIA_SELF)
        rumour_weigh(draft, episode, episode->actor, &retelling);
    return scene_statement(scene, first, strength);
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

void gossip_tell(const struct scene *scene, const struct episode *episode, term_id blame)
{
    struct world *world = scene->world;
    term_id remembered = episode_actor(episode, scene->speaker->id);
    term_id actor = blame ? blame : remembered;
    struct rumour_draft draft;
    rumour_open(&draft, world, scene->speaker, episode->id);
    struct tale tale = {record_of(scene, episode, actor),
                        actor == remembered ? retell(scene, episode, &draft) : scene_lie(scene),
                        hops_after(draft.at.rumour.hops)};
    rumour_note_told(&draft, scene->hearer->id, world->rules->limits.told);
    rumour_close(&draft);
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
