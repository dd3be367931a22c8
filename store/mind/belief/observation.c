#include "store/mind/belief/observation.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/belief/learner.h"
#include "store/mind/belief/salience.h"
#include "store/mind/belief/whereabouts.h"
#include "store/world/truth.h"

static void note_whereabouts(struct learner *learner, const struct evidence *piece)
{
    struct terms *terms = &learner->world->terms;
    struct attribute whereabouts = {
        whereabouts_name(terms, half_day_at(&learner->world->rules->calendar, piece->t)),
        terms_intern(terms, TERM_LABEL, terms_text(terms, piece->place)),
    };
    learner_weigh(learner, whereabouts, piece);
    terms_release(terms, whereabouts.name);
    terms_release(terms, whereabouts.value);
}

static void look(struct world *world, struct entity *npc, const struct observation *observation,
                 struct attribute_list in_view, int64_t t)
{
    const struct terms *terms = &world->terms;
    const struct rules *rules = world_rules_of(world, npc);
    struct outlook outlook = outlook_of(world, npc, rules, EDITION_LATEST);
    double chance =
        rules->beliefs.notice_chance * sqrt(salience_of_subject(&outlook, observation->subject));
    dice_key dice = dice_with(beliefs_dice(world, npc, DICE_NOTICING),
                              terms_fingerprint(terms, observation->subject));
    struct evidence piece = evidence_first_hand(EVIDENCE_OBSERVATION, t, observation->place,
                                                rules->evidence.observation);
    struct learner learner = learner_open(world, npc, observation->subject);
    learner.judges_tellers = true;
    while (in_view.count > 0) {
        struct attribute_list values = attributes_take(&in_view);
        term_id attr = values.items->name;
        const struct attribute_rule *rule = salience_rule(terms, rules, attr, 0);
        double roll = dice_roll(dice_with(dice, terms_fingerprint(terms, attr)));
        if ((rule->visible || observation->disguised) &&
            (observation->sure || roll < chance * rule->salience)) {
            feed_noticed(&world->feed, attr);
            learner_weigh_whole(&learner, values, &piece);
        }
    }
    if (observation->place && observation->place != observation->subject &&
        rules->attributes.whereabouts->visible)
        note_whereabouts(&learner, &piece);
    learner_close(&learner);
    if (truth_is_dead_at(world, observation->subject, t))
        deaths_learn(world, npc, observation->subject, &piece);
    else
        deaths_doubt(world, npc, observation->subject, &piece);
}

void observation_make(struct world *world, const struct observation *observation, int64_t t)
{
    struct entity *npc = entity_edit(world, observation->npc);
    beliefs_prefetch(beliefs_of(npc));
    const struct entity *subject = entity_meet(world, observation->subject);
    struct attribute_list in_view = profile_attributes(subject->profile);
    if (subject == npc) { // a reflection: it knows all of this already
        while (in_view.count > 0)
            feed_noticed(&world->feed, attributes_take(&in_view).items->name);
        return;
    }
    if (observation->disguised)
        in_view = (struct attribute_list){observation->attributes, observation->attribute_count};
    look(world, npc, observation, in_view, t);
}
