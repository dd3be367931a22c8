#include "store/mind/belief/scapegoats.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/opinion/ties.h"
#include "store/world/truth.h"

#define TIE_OF_A_FRIEND 0.5
#define TIE_OF_AN_ENEMY (-0.4)
#define DAYS_WORTH_DENYING 30

static bool could_be_blamed(const struct scene *scene, const struct episode *deed, term_id id)
{
    const struct world *world = scene->world;
    term_id actor = episode_actor(deed, scene->speaker->id);
    return id != scene->speaker->id && id != scene->hearer->id && id != actor &&
           id != deed->target && !episode_is_with(&world->terms, deed, id) &&
           !deaths_believes(world, scene->speaker, id);
}

// 0 if it has none who will do.
static term_id worst_enemy(const struct scene *scene, const struct episode *deed, double *tie)
{
    const struct sorted_map *map = &beliefs_of(scene->speaker)->relations;
    const struct relation *relations = map->records;
    term_id worst = 0;
    *tie = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        double each = tie_of(&scene->world->terms, scene_rules(scene), &relations[i]);
        if (each <= TIE_OF_AN_ENEMY && each < *tie &&
            could_be_blamed(scene, deed, relations[i].other.id)) {
            worst = relations[i].other.id;
            *tie = each;
        }
    }
    return worst;
}

static bool is_of_one_kind(const struct world *world, term_id a, term_id b)
{
    return truth_standing(world, a, EDITION_LATEST).kind ==
           truth_standing(world, b, EDITION_LATEST).kind;
}

// An enemy, or else somebody like the doer whom it does not care about. The dice are the deed's,
// so that it tells everybody the same.
static term_id choose(const struct scene *scene, const struct episode *deed)
{
    const struct world *world = scene->world;
    const struct entity *speaker = scene->speaker;
    double tie;
    term_id chosen = worst_enemy(scene, deed, &tie);
    if (chosen)
        return chosen;
    dice_key dice = dice_with(
        dice_for(world->rules->seed, DICE_SCAPEGOAT, terms_fingerprint(&world->terms, speaker->id)),
        deed->id);
    struct keymap people = inquiry_acquaintances(world, speaker);
    double best = 1;
    for (uint32_t i = 0; i < people.count; i++) {
        term_id id = (term_id)people.keys[i];
        double roll = dice_roll(dice_with(dice, terms_fingerprint(&world->terms, id)));
        if (roll < best && could_be_blamed(scene, deed, id) &&
            tie_to(world, speaker, scene_rules(scene), id) < TIE_OF_A_FRIEND &&
            is_of_one_kind(world, id, episode_actor(deed, speaker->id))) {
            chosen = id;
            best = roll;
        }
    }
    keymap_close(&people);
    return chosen;
}

static bool was_there(const struct scene *scene, const struct episode *deed)
{
    const struct terms *terms = &scene->world->terms;
    return episode_was_seen_by(terms, deed, scene->hearer->id) ||
           episode_is_with(terms, deed, scene->hearer->id);
}

struct blame scapegoats_slander(const struct scene *scene, const struct episode *episode,
                                dice_key dice)
{
    const struct rules *rules = scene_rules(scene);
    double chance = rules->beliefs.lying * rules->conversation.slander;
    double roll = dice_roll(dice_with(dice, episode->id));
    if (episode->valence >= 0 || roll >= chance || episode->target == scene->speaker->id ||
        was_there(scene, episode))
        return (struct blame){0};
    double tie;
    term_id enemy = worst_enemy(scene, episode, &tie);
    bool hates_doer_more = tie_to(scene->world, scene->speaker, rules, episode->actor) <= tie;
    return roll < -tie * chance && !hates_doer_more ? (struct blame){enemy, MOTIVE_SLANDER}
                                                    : (struct blame){0};
}

// The chance that the speaker lies for the sake of that doer.
static double urge_to_cover(const struct scene *scene, term_id doer)
{
    const struct rules *rules = scene_rules(scene);
    if (doer == scene->speaker->id)
        return rules->beliefs.lying * rules->conversation.denial;
    double tie = tie_to(scene->world, scene->speaker, rules, doer);
    return tie < TIE_OF_A_FRIEND ? 0 : rules->beliefs.lying * rules->conversation.shielding * tie;
}

static bool has_anything_to_answer(const struct scene *scene, double roll)
{
    const struct tallies *tallies = tallies_of(scene->world, scene->hearer);
    for (uint32_t i = 0; i < tallies->count; i++) {
        if (tallies->items[i].sums[WEIGHT_GRAVE] < 0 &&
            roll < urge_to_cover(scene, tallies->items[i].subject))
            return true;
    }
    return false;
}

static bool is_brought_up(const struct scene *scene, const struct episode *accusation, double roll)
{
    const struct rules *rules = scene_rules(scene);
    int64_t age_days = forgetting_age_days(accusation, &rules->calendar, scene->world->today);
    return deed_is_grave(accusation, rules) &&
           !(accusation->flags & (EPISODE_SECRET | EPISODE_COMPLICIT | EPISODE_AMENDED)) &&
           roll < urge_to_cover(scene, accusation->actor) *
                      compound(rules->rumours.interest, age_days);
}

static bool would_deny(const struct scene *scene, const struct episode *deed, term_id accused)
{
    const struct entity *speaker = scene->speaker;
    bool is_victim_dearer =
        deed->via != VIA_SELF &&
        (deed->target == speaker->id ||
         tie_to(scene->world, speaker, scene_rules(scene), deed->target) >= TIE_OF_A_FRIEND);
    return episode_actor(deed, speaker->id) == accused && !is_victim_dearer &&
           !(deed->flags & EPISODE_AMENDED) && !was_there(scene, deed) &&
           !shared_deeds_find(speaker, deed->id, scene->hearer->id);
}

struct blame scapegoats_deny(const struct scene *scene, dice_key dice, struct episode *denied)
{
    const struct world *world = scene->world;
    const struct rules *rules = scene_rules(scene);
    double roll = dice_roll(dice);
    if (roll >= rules->beliefs.lying *
                    fmax(rules->conversation.denial, rules->conversation.shielding) ||
        !has_anything_to_answer(scene, roll))
        return (struct blame){0};
    int64_t since = calendar_days_to_ticks(&rules->calendar, world->today - DAYS_WORTH_DENYING);
    struct history_reader reader = history_read_recent(&scene->hearer->mind->history, since);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF || head->end < since ||
            !is_brought_up(scene, history_whole(&reader), roll) ||
            !history_find(&scene->speaker->mind->history, head->id, denied) ||
            !would_deny(scene, denied, head->actor))
            continue;
        return (struct blame){choose(scene, denied),
                              denied->via == VIA_SELF ? MOTIVE_DENIAL : MOTIVE_SHIELDING};
    }
    return (struct blame){0};
}

struct blame scapegoats_when_asked(const struct scene *scene, const struct episode *deed,
                                   dice_key dice)
{
    const struct entity *speaker = scene->speaker;
    term_id hearer = scene->hearer->id;
    term_id doer = episode_actor(deed, speaker->id);
    enum exchange exchange = rumour_exchange(speaker, deed->id, hearer);
    if (doer == hearer || deed->target == hearer || exchange == EXCHANGE_TOLD_THEM ||
        shared_deeds_find(speaker, deed->id, hearer))
        return (struct blame){0};
    if (deed_is_grave(deed, scene_rules(scene)) && would_deny(scene, deed, doer) &&
        dice_roll(dice_with(dice, ~deed->id)) < urge_to_cover(scene, doer))
        return (struct blame){choose(scene, deed),
                              deed->via == VIA_SELF ? MOTIVE_DENIAL : MOTIVE_SHIELDING};
    return exchange || deed->via == VIA_SELF ? (struct blame){0}
                                             : scapegoats_slander(scene, deed, dice);
}
