#include "store/mind/belief/fallibility.h"

#include "store/mind/belief/lookalikes.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/salience.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/sifting.h"
#include "store/mind/opinion/appraisal.h"
#include "store/world/truth.h"

static bool could_have_done(const struct night_pass *night, term_id suspect,
                            const struct episode *deed)
{
    return suspect != deed->target &&
           truth_standing(night->world, suspect, night->morning).kind ==
               truth_standing(night->world, deed->actor, night->morning).kind;
}

struct mix_up_search {
    const struct night_pass *night;
    const struct episode *deed;
};

static bool is_suspect(term_id subject, const void *context)
{
    const struct mix_up_search *search = context;
    return could_have_done(search->night, subject, search->deed);
}

// Every lapse of a night is decided before any is applied, so none depends on another.
struct lapse {
    struct facet_cursor at;
    enum evidence_type type;
    term_id value; // held by the lapse
};

struct examination {
    const struct night_pass *night;
    struct outlook outlook;
    dice_key dice;
    struct buffer lapses;
    bool at_risk;
    struct lookalikes lookalikes;

    // Of the model under examination.
    const struct model *model;
    const struct model *lookalike;
    bool lookalike_known;
};

// The caller gets one reference, as from each of the next two.
static term_id draw_alternative(struct terms *terms, const struct weight_table *alternatives,
                                term_id value, double roll)
{
    double total = 0;
    const struct weight *end = alternatives->items + alternatives->count;
    for (const struct weight *each = alternatives->items; each < end; each++)
        total += text_equal(each->name.text, terms_text(terms, value)) ? 0 : each->weight;
    double left = roll * total;
    for (const struct weight *each = alternatives->items; each < end; each++) {
        left -= text_equal(each->name.text, terms_text(terms, value)) ? 0 : each->weight;
        if (left < 0)
            return terms_intern(terms, TERM_LABEL, each->name.text);
    }
    return 0;
}

static term_id mutated(const struct night_pass *night, const struct facet_head *head,
                       const struct attribute_rule *rule, double roll)
{
    struct world *world = night->world;
    struct terms *terms = &world->terms;
    term_id value = head->believed.value;
    const struct mutation_rule *given = named_rules_find(rule->mutations, rule->mutation_count,
                                                         sizeof *given, rule_name_of(terms, value));
    if (given)
        return draw_alternative(terms, &given->alternatives, value, roll);
    struct census_draw draw = {night->morning, head->attr, .except = value};
    return terms_retain(terms, truth_draw(world, &draw, roll));
}

static term_id transferred(struct examination *exam, const struct facet_head *head)
{
    if (!exam->lookalike_known)
        exam->lookalike = lookalikes_find(&exam->lookalikes, exam->model,
                                          (struct lookalike_filter){0}, exam->dice);
    exam->lookalike_known = true;
    for (struct facet_cursor at = facet_cursor_in(exam->lookalike);
         facet_next_of(&at, head->attr);) {
        struct facet_cursor own = facet_cursor_in(exam->model);
        if (at.head.believed.value && !facet_find_held(&own, head->attr, at.head.believed.value))
            return terms_retain(&exam->night->world->terms, at.head.believed.value);
    }
    return 0;
}

static void add_lapse(struct examination *exam, const struct facet_cursor *at,
                      enum evidence_type type, term_id value)
{
    struct lapse lapse = {*at, value ? type : EVIDENCE_FORGETTING, value};
    BUFFER_PUSH(&exam->lapses, lapse);
}

// `frailty` is the part of the chance that is the same for the whole model.
static void examine_held(struct examination *exam, const struct facet_cursor *at, double frailty,
                         dice_key dice)
{
    const struct night_pass *night = exam->night;
    const struct rules *rules = night->rules;
    const struct facet_head *head = &at->head;
    const struct attribute_rule *rule =
        salience_rule(&night->world->terms, rules, head->attr, head->flags);
    if (rule->volatility == 0)
        return;
    exam->at_risk = true;
    double hold = fmax(fmax(facet_head_strength(head, rules, night->morning), 1),
                       head->believed.peak / rules->beliefs.peak_divisor) *
                  rule->salience;
    double risk = frailty * rule->volatility;
    double chance = risk < hold ? risk / hold : 1;
    if (dice_next(&dice) >= 1 - compound(1 - chance, night->nights))
        return;
    double which = night->nights > 1 ? 1 : dice_next(&dice);
    if (which < rules->beliefs.mutation)
        add_lapse(exam, at, EVIDENCE_MUTATION, mutated(night, head, rule, dice_next(&dice)));
    else if (which < rules->beliefs.mutation + rules->beliefs.transference)
        add_lapse(exam, at, EVIDENCE_TRANSFERENCE, transferred(exam, head));
    else
        add_lapse(exam, at, EVIDENCE_FORGETTING, 0);
}

static bool holds_sound_belief(const struct model *model)
{
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (at.head.believed.value && !(at.head.flags & FACET_MISTAKEN))
            return true;
    }
    return false;
}

static void examine_forgotten(struct examination *exam, const struct facet_cursor *at,
                              dice_key dice)
{
    struct world *world = exam->night->world;
    const struct rules *rules = exam->night->rules;
    exam->at_risk = true;
    if (dice_next(&dice) >= rules->beliefs.confabulation * rules->beliefs.fallibility ||
        !holds_sound_belief(exam->model))
        return;
    struct standing subject = truth_standing(world, exam->model->subject.id, exam->night->morning);
    struct census_draw draw = {exam->night->morning, at->head.attr, subject.kind};
    term_id value = truth_draw(world, &draw, dice_next(&dice));
    if (value)
        add_lapse(exam, at, EVIDENCE_CONFABULATION, terms_retain(&world->terms, value));
}

static void examine(struct examination *exam, const struct model *model)
{
    const struct night_pass *night = exam->night;
    const struct terms *terms = &night->world->terms;
    exam->model = model;
    exam->lookalike_known = false;
    double frailty =
        night->rules->beliefs.fallibility / (profile_trait(night->npc->profile, TRAIT_MEMORY, 1) *
                                             salience_of_next(&exam->outlook, model->subject));
    dice_key model_dice = dice_with(exam->dice, model->subject.fingerprint);
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        if (at.head.flags & FACET_PINNED)
            continue;
        term_id value = at.head.believed.value;
        uint64_t which = (uint64_t)terms_fingerprint(terms, at.head.attr) << 32 |
                         terms_fingerprint(terms, value ? value : at.head.predecessor);
        if (value)
            examine_held(exam, &at, frailty, dice_with(model_dice, which));
        else
            examine_forgotten(exam, &at, dice_with(model_dice, which));
    }
}

static void apply(const struct night_pass *night, struct lapse lapse)
{
    struct facet_cursor twin = facet_cursor_in(lapse.at.model);
    bool repeats_member = facet_find_held(&twin, lapse.at.head.attr, lapse.value);
    if (repeats_member && lapse.type == EVIDENCE_CONFABULATION)
        return;
    struct facet facet;
    facet_read(&lapse.at, &facet);
    facet_age(&facet, night->rules, night->morning);
    facet_lapse(&facet, repeats_member ? EVIDENCE_FORGETTING : lapse.type,
                repeats_member ? 0 : lapse.value, night->rules);
    model_store(night->world, beliefs_edit(night->world, night->npc), &lapse.at, &facet);
}

bool fallibility_pass_facets(const struct night_pass *night)
{
    struct world *world = night->world;
    struct beliefs *beliefs = night->npc->mind->beliefs;
    if (night->rules->beliefs.fallibility == 0 || beliefs->models.count == 0)
        return false;
    dice_key dice = dice_for(night->world->rules->seed, DICE_LAPSE,
                             terms_fingerprint(&world->terms, night->npc->id));
    struct examination exam = {night, outlook_of(world, night->npc, night->rules, night->morning),
                               dice_with(dice, (uint64_t)night->morning)};
    exam.lookalikes.beliefs = beliefs;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        model_prefetch(i + 2 < beliefs->models.count ? model_at(beliefs, i + 2) : NULL);
        examine(&exam, model_at(beliefs, i));
    }
    lookalikes_close(&exam.lookalikes);

    // From the last to the first, because each may move those after it.
    const struct lapse *lapses = BUFFER_ITEMS(&exam.lapses, const struct lapse);
    for (size_t i = BUFFER_COUNT(&exam.lapses, struct lapse); i-- > 0;) {
        apply(night, lapses[i]);
        terms_release(&world->terms, lapses[i].value);
    }
    models_close(world, beliefs);
    buffer_close(&exam.lapses);
    return exam.at_risk;
}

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
static term_id choose_lookalike(const struct night_pass *night, struct lookalikes *lookalikes,
                                const struct episode *episode, double margin, dice_key dice)
{
    const struct model *model = model_find(night->world, night->npc, episode->actor);
    if (!model)
        return 0;
    struct facet culprit;
    rumour_read_culprit(night->npc, episode, night->rules, night->morning, &culprit);
    struct outlook outlook = outlook_of(night->world, night->npc, night->rules, night->morning);
    if (margin <=
        fmax(culprit.candidates[0].strength, 1) * salience_of_subject(&outlook, episode->actor))
        return 0;
    const struct model *lookalike = lookalikes_find(
        lookalikes, model,
        (struct lookalike_filter){is_suspect, &(struct mix_up_search){night, episode}}, dice);
    return lookalike ? lookalike->subject.id : 0;
}

static void apply_mix_up(const struct night_pass *night, struct mix_up mix_up)
{
    struct episode episode;
    if (!history_find(&night->npc->mind->history, mix_up.episode, &episode))
        return;
    struct facet culprit;
    rumour_read_culprit(night->npc, &episode, night->rules, night->morning, &culprit);
    facet_lapse(&culprit, EVIDENCE_TRANSFERENCE, mix_up.actor, night->rules);
    struct rumour_draft draft;
    rumour_open(&draft, night->world, night->npc, episode.id);
    rumour_set_culprit(&draft, &culprit);
    rumour_close(&draft);
    rumour_blame(&episode, mix_up.actor);
    appraisal_revise(night->world, night->npc, night->rules, &episode);
}

static bool has_culprit_at_risk(const struct night_pass *night)
{
    struct history_reader reader = history_read(&night->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (greatest_chance(night, head) > 0)
            return true;
    }
    return false;
}

struct review {
    const struct night_pass *night;
    dice_key dice;
    double chance_of_any; // no deed's is greater
    struct lookalikes lookalikes;
    struct buffer mix_ups;
};

static bool could_be_mixed_up(uint64_t id, millionths importance, void *context)
{
    (void)importance;
    const struct review *review = context;
    return dice_roll(dice_with(review->dice, id)) < review->chance_of_any;
}

static void review_culprit(struct history_reader *reader, void *context)
{
    struct review *review = context;
    double chance = greatest_chance(review->night, &reader->episode);
    dice_key dice = dice_with(review->dice, reader->episode.id);
    if (dice_roll(dice) >= chance)
        return;
    struct mix_up mix_up = {reader->episode.id, choose_lookalike(review->night, &review->lookalikes,
                                                                 history_whole(reader),
                                                                 chance / dice_roll(dice), dice)};
    if (mix_up.actor)
        BUFFER_PUSH(&review->mix_ups, mix_up);
}

bool fallibility_pass_culprits(const struct night_pass *night)
{
    const struct beliefs *beliefs = night->npc->mind->beliefs;
    if (night->rules->beliefs.fallibility == 0 || beliefs->models.count < 2 ||
        !has_culprit_at_risk(night))
        return false;
    dice_key dice = dice_for(night->world->rules->seed, DICE_CULPRIT,
                             terms_fingerprint(&night->world->terms, night->npc->id));
    struct review review = {night,
                            dice_with(dice, (uint64_t)night->morning),
                            greatest_chance(night, &(struct episode){.via = VIA_HEARD}),
                            {beliefs}};
    history_sift(&night->npc->mind->history, false,
                 (struct sifter){NULL, could_be_mixed_up, review_culprit}, &review);
    lookalikes_close(&review.lookalikes);
    const struct mix_up *mix_ups = BUFFER_ITEMS(&review.mix_ups, const struct mix_up);
    for (size_t i = 0; i < BUFFER_COUNT(&review.mix_ups, struct mix_up); i++)
        apply_mix_up(night, mix_ups[i]);
    buffer_close(&review.mix_ups);
    return true;
}
