#include "store/mind/belief/culprits.h"

#include "store/mind/belief/likeness.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/salience.h"
#include "store/mind/episodic/forgetting.h"

struct mix_up {
    uint64_t episode;
    term_id actor; // the subject of one of the NPC's models
};

// The chance for a culprit of no salience, who is held with no strength.
static double greatest_chance(const struct night_pass *night, const struct episode *head)
{
    const struct rules *rules = night->rules;
    // Night after night, even a slight chance would add up and undo what is kept for good.
    if (head->via == VIA_SELF || (head->flags & EPISODE_PINNED) ||
        forgetting_is_landmark(head, rules))
        return 0;
    return rules->rumours.transference * (1 - millionths_value(head->importance)) *
           rules->beliefs.fallibility / profile_trait(night->npc->profile, TRAIT_MEMORY, 1);
}

// `margin` is the greatest chance over the roll. Gives 0 if the culprit stands.
static term_id choose_lookalike(const struct night_pass *night, const struct episode *episode,
                                double margin, dice_key dice)
{
    const struct model *model = model_find(night->world, night->npc, episode->actor);
    if (!model)
        return 0;
    struct facet culprit;
    rumour_read_culprit(night->npc, episode, night->rules, night->morning, &culprit);
    struct outlook outlook = outlook_of(night->world, night->npc, night->rules, CENSUS_AT_MIDNIGHT);
    if (margin <=
        fmax(culprit.candidates[0].strength, 1) * salience_of_subject(&outlook, episode->actor))
        return 0;
    const struct model *lookalike = likeness_closest(night, model, episode, dice);
    return lookalike ? lookalike->subject.id : 0;
}

static void apply(const struct night_pass *night, struct mix_up mix_up)
{
    struct episode episode;
    if (!history_find(&night->npc->mind->history, mix_up.episode, &episode))
        return;
    struct facet culprit;
    rumour_read_culprit(night->npc, &episode, night->rules, night->morning, &culprit);
    facet_lapse(&culprit, EVIDENCE_TRANSFERENCE, mix_up.actor, night->rules);
    rumour_store_culprit(night->world, rumour_open(night->world, night->npc, episode.id), &culprit);
    rumour_blame(&episode, mix_up.actor);
    history_replace(night->world, &night->npc->mind->history, &episode);
}

bool culprits_pass(const struct night_pass *night)
{
    if (night->rules->beliefs.fallibility == 0 || night->npc->mind->beliefs->models.count < 2)
        return false;
    dice_key tonight = dice_with(dice_for(night->rules->seed, DICE_CULPRIT,
                                          terms_fingerprint(&night->world->terms, night->npc->id)),
                                 (uint64_t)night->morning);
    bool at_risk = false;
    struct buffer chosen = {0};
    struct history_reader reader = history_read(&night->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        double chance = greatest_chance(night, head);
        at_risk |= chance > 0;
        dice_key dice = dice_with(tonight, head->id);
        if (dice_roll(dice) >= chance)
            continue;
        struct mix_up mix_up = {head->id, choose_lookalike(night, history_whole(&reader),
                                                           chance / dice_roll(dice), dice)};
        if (mix_up.actor)
            BUFFER_PUSH(&chosen, mix_up);
    }
    const struct mix_up *mix_ups = BUFFER_ITEMS(&chosen, const struct mix_up);
    for (size_t i = 0; i < BUFFER_COUNT(&chosen, struct mix_up); i++)
        apply(night, mix_ups[i]);
    buffer_close(&chosen);
    return at_risk;
}
