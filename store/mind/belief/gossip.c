#include "store/mind/belief/gossip.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/sifting.h"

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

static bool is_more_pressing(const struct episode *a, const struct episode *b)
{
    return a->importance != b->importance ? a->importance > b->importance : a->id > b->id;
}

struct choice {
    const struct scene *scene;
    const struct rules *rules;
    dice_key dice;
    millionths least;
    double greatest_interest; // of the page at hand
    struct episode *chosen;
    size_t count, limit;
};

static void bound_interest(int64_t latest, void *context)
{
    struct choice *choice = context;
    int64_t age_days = choice->scene->world->today - calendar_day(&choice->rules->calendar, latest);
    choice->greatest_interest =
        (compound(choice->rules->rumours.interest, age_days) + ROUNDING_MARGIN) / MILLION;
}

// Most deeds are old, and their roll fails even if they are the newest on their page.
static bool could_come_up(uint64_t id, millionths importance, void *context)
{
    const struct choice *choice = context;
    return importance >= choice->least &&
           dice_roll(dice_with(choice->dice, id)) <= importance * choice->greatest_interest;
}

static bool comes_up(const struct episode *head, const struct choice *choice)
{
    const struct rules *rules = choice->rules;
    int64_t age_days = forgetting_age_days(head, &rules->calendar, choice->scene->world->today);
    return dice_roll(dice_with(choice->dice, head->id)) <
           millionths_value(head->importance) * compound(rules->rumours.interest, age_days);
}

static void consider(struct history_reader *reader, void *context)
{
    struct choice *choice = context;
    const struct episode *episode = &reader->episode;
    bool full = choice->count == choice->limit;
    if (episode->importance < choice->least ||
        (full && !is_more_pressing(episode, &choice->chosen[choice->count - 1])) ||
        !comes_up(episode, choice) || !would_tell(choice->scene, history_whole(reader)))
        return;
    choice->count += !full;
    size_t place = choice->count - 1;
    for (; place > 0 && is_more_pressing(episode, &choice->chosen[place - 1]); place--)
        choice->chosen[place] = choice->chosen[place - 1];
    choice->chosen[place] = *episode;
    if (choice->count == choice->limit) // nothing below the last can get in any more
        choice->least = choice->chosen[choice->count - 1].importance;
}

size_t gossip_choose(const struct scene *scene, dice_key dice,
                     struct episode chosen[CONVERSATION_MAX_REMARKS])
{
    const struct rules *rules = scene_rules(scene);
    struct choice choice = {scene,
                            rules,
                            dice,
                            rules->rumours.importance,
                            .chosen = chosen,
                            .limit = (size_t)rules->rumours.per_conversation};
    if (choice.limit > 0)
        history_sift(&scene->speaker->mind->history, true,
                     (struct sifter){bound_interest, could_come_up, consider}, &choice);
    return choice.count;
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
