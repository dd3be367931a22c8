#include "store/mind/belief/gossip.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/sifting.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/opinion/ties.h"
#include "store/mind/opinion/weight.h"

#define ROUNDING_MARGIN 1e-9
// From this tie on, an NPC is as loyal as it can be.
#define TIE_OF_FULL_LOYALTY 0.7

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
        rumour_exchange(speaker, episode->id, hearer) ||
        shared_deeds_find(speaker, episode->id, hearer))
        return false;
    enum discretion discretion = discretion_of(&speaker->mind->history, *episode, speaker->id);
    return discretion == DISCRETION_NONE ||
           (discretion == DISCRETION_SECRET && scene_is_confidential(scene));
}

// The chance that it keeps quiet this time, for the sake of one who did it.
static double reluctance(const struct scene *scene, const struct episode *episode)
{
    const struct world *world = scene->world;
    const struct entity *speaker = scene->speaker;
    const struct rules *rules = scene_rules(scene);
    if (episode->valence >= 0)
        return 0;
    double closest = 0;
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&world->terms, episode, speaker->id, &place));)
        closest = fmax(closest, tie_to(world, speaker, rules, id));
    if (closest > 0)
        closest -= episode->target == speaker->id
                       ? 1
                       : fmax(tie_to(world, speaker, rules, episode->target), 0);
    return rules->rumours.loyalty * fmin(closest / TIE_OF_FULL_LOYALTY, 1);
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
        !comes_up(episode, choice) || !would_tell(choice->scene, history_whole(reader)) ||
        dice_roll(dice_with(choice->dice, ~episode->id)) < reluctance(choice->scene, episode))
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

static struct episode record_of(const struct scene *scene, const struct episode *episode,
                                term_id actor)
{
    struct episode record = *episode;
    record.actor = episode_actor(episode, scene->speaker->id);
    rumour_blame(&record, actor);
    record.parent = 0;
    record.end = record.start;
    record.heard_at = max_i64(scene->t, record.start);
    record.why = record.text = record.data = record.audience = 0;
    record.objects = objects_view(objects_bytes(&episode->objects), episode->objects.own_size,
                                  episode->objects.own_size);
    double importance = (double)min_i64(episode->importance, episode_given_importance(episode));
    episode_set_importance(&record,
                           millionths_from(importance / MILLION *
                                           millionths_value(scene_rules(scene)->rumours.fading)));
    record.flags &= EPISODE_SECRET | EPISODE_FATAL;
    record.level = 1;
    record.via = VIA_HEARD;
    return record;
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

struct tale gossip_make_tale(const struct scene *scene, const struct episode *episode,
                             term_id blame)
{
    term_id remembered = episode_actor(episode, scene->speaker->id);
    term_id actor = blame ? blame : remembered;
    struct rumour_draft draft;
    rumour_open(&draft, scene->world, scene->speaker, episode->id);
    struct tale tale = {record_of(scene, episode, actor),
                        actor == remembered ? retell(scene, episode, &draft) : scene_lie(scene),
                        hops_after(draft.at.rumour.hops)};
    rumour_note_told(&draft, scene->hearer->id, scene->world->rules->limits.told);
    rumour_close(&draft);
    return tale;
}

bool gossip_find_amends(const struct scene *scene, const struct episode *episode, term_id blame,
                        struct episode *amends)
{
    const struct entity *speaker = scene->speaker;
    return (episode->flags & EPISODE_AMENDED) &&
           (!blame || blame == episode_actor(episode, speaker->id)) &&
           amends_find(speaker, episode->key, amends) &&
           (!(amends->flags & EPISODE_SECRET) || scene_is_confidential(scene));
}

void gossip_tell_alone(const struct scene *scene, const struct episode *episode, struct blame blame)
{
    struct tale tale = gossip_make_tale(scene, episode, blame.actor);
    bool is_lie = tale.words.type == EVIDENCE_LIE;
    note_shared(scene, episode, is_lie ? blame.actor : 0);
    for (uint32_t number = 0; number <= scene->overhearers.count; number++) {
        struct hearing hearing = scene_hearing(scene, number);
        hear_tale(&hearing, &tale);
    }
    feed_said(&scene->world->feed,
              &(struct utterance){scene->speaker->id, scene->hearer->id, .episode = episode,
                                  .actor = tale.record.actor, .overheard_by = scene->overhearers,
                                  .motive = is_lie ? blame.motive : MOTIVE_NONE});
}

void gossip_tell(const struct scene *scene, const struct episode *episode, struct blame blame)
{
    gossip_tell_alone(scene, episode, blame);
    struct episode amends;
    if (gossip_find_amends(scene, episode, blame.actor, &amends) &&
        !rumour_exchange(scene->speaker, amends.id, scene->hearer->id))
        gossip_tell_alone(scene, &amends, (struct blame){0});
}
