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
        rumour_was_told(rumour_find(speaker, episode->id), hearer) ||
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
