#include "store/belief/culprits.h"

#include "store/belief/likeness.h"
#include "store/belief/rumours.h"
#include "store/belief/salience.h"
#include "store/episodic/forgetting.h"

struct mix_up {
    uint64_t episode;
    term_id actor; // the subject of one of the NPC's models
};

// The chance for a culprit of no salience, who is held with no strength.
static double greatest_chance(const struct sleep *sleep, const struct episode *head)
{
    const struct rules *rules = sleep->rules;
    // Night after night, even a slight chance would add up and undo what is kept for good.
    if (head->via == VIA_SELF || (head->flags & EPISODE_PINNED) ||
        forgetting_is_landmark(head, rules))
        return 0;
    return rules->rumours.transference * (1 - millionths_value(head->importance)) *
           rules->beliefs.fallibility / profile_trait(sleep->npc->profile, TRAIT_MEMORY, 1);
}

// `margin` is the greatest chance over the roll. Gives 0 if the culprit stands.
static term_id choose_lookalike(const struct sleep *sleep, const struct episode *episode,
                                double margin, dice_key dice)
{
    const struct model *model = model_find(sleep->world, sleep->npc, episode->actor);
    if (!model)
        return 0;
    struct facet culprit;
    rumour_read_culprit(sleep->npc, episode, sleep->rules, sleep->morning, &culprit);
    struct outlook outlook = outlook_of(sleep->world, sleep->npc, sleep->rules, CENSUS_AT_MIDNIGHT);
    if (margin <=
        fmax(culprit.accounts[0].strength, 1) * salience_of_subject(&outlook, episode->actor))
        return 0;
    const struct model *lookalike = likeness_closest(sleep, model, episode, dice);
    return lookalike ? lookalike->subject.id : 0;
}

static void apply(const struct sleep *sleep, struct mix_up mix_up)
{
    struct episode episode;
    if (!history_find(&sleep->npc->history, mix_up.episode, &episode))
        return;
    struct facet culprit;
    rumour_read_culprit(sleep->npc, &episode, sleep->rules, sleep->morning, &culprit);
    facet_lapse(&culprit, EVIDENCE_TRANSFERENCE, mix_up.actor, sleep->rules);
    rumour_store_culprit(sleep->world, rumour_open(sleep->world, sleep->npc, episode.id), &culprit);
    rumour_blame(&episode, mix_up.actor);
    history_replace(sleep->world, &sleep->npc->history, &episode);
}

bool culprits_pass(const struct sleep *sleep)
{
    if (sleep->rules->beliefs.fallibility == 0 || sleep->npc->beliefs->models.count < 2)
        return false;
    dice_key tonight = dice_with(dice_for(sleep->rules->seed, DICE_CULPRIT,
                                          terms_fingerprint(&sleep->world->terms, sleep->npc->id)),
                                 (uint64_t)sleep->morning);
    bool at_risk = false;
    struct buffer chosen = {0};
    struct history_reader reader = history_read(&sleep->npc->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        double chance = greatest_chance(sleep, head);
        at_risk |= chance > 0;
        dice_key dice = dice_with(tonight, head->id);
        if (dice_roll(dice) >= chance)
            continue;
        struct mix_up mix_up = {head->id, choose_lookalike(sleep, history_whole(&reader),
                                                           chance / dice_roll(dice), dice)};
        if (mix_up.actor)
            BUFFER_PUSH(&chosen, mix_up);
    }
    const struct mix_up *mix_ups = BUFFER_ITEMS(&chosen, const struct mix_up);
    for (size_t i = 0; i < BUFFER_COUNT(&chosen, struct mix_up); i++)
        apply(sleep, mix_ups[i]);
    buffer_close(&chosen);
    return at_risk;
}
