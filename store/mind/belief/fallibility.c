#include "store/mind/belief/fallibility.h"

#include "store/mind/belief/likeness.h"
#include "store/mind/belief/salience.h"
#include "store/world/truth.h"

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

static term_id mutated(struct world *world, const struct facet_head *head,
                       const struct attribute_rule *rule, double roll)
{
    struct terms *terms = &world->terms;
    term_id value = head->believed.value;
    const struct mutation_rule *given = named_rules_find(rule->mutations, rule->mutation_count,
                                                         sizeof *given, rule_name_of(terms, value));
    if (given)
        return draw_alternative(terms, &given->alternatives, value, roll);
    struct census_draw draw = {CENSUS_AT_MIDNIGHT, head->attr, .except = value};
    return terms_retain(terms, census_draw(&world->census, terms, &draw, roll));
}

static term_id transferred(struct examination *exam, const struct facet_head *head)
{
    if (!exam->lookalike_known)
        exam->lookalike = likeness_closest(exam->night, exam->model, NULL, exam->dice);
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
        add_lapse(exam, at, EVIDENCE_MUTATION, mutated(night->world, head, rule, dice_next(&dice)));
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
    struct standing subject = truth_standing(world, exam->model->subject.id, CENSUS_AT_MIDNIGHT);
    struct census_draw draw = {CENSUS_AT_MIDNIGHT, at->head.attr, subject.kind};
    term_id value = census_draw(&world->census, &world->terms, &draw, dice_next(&dice));
    if (value)
        add_lapse(exam, at, EVIDENCE_CONFABULATION, terms_retain(&world->terms, value));
}

static void examine(struct examination *exam, const struct model *model)
{
    const struct night_pass *night = exam->night;
    const struct terms *terms = &night->world->terms;
    model_prefetch(model);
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

bool fallibility_pass(const struct night_pass *night)
{
    struct world *world = night->world;
    struct beliefs *beliefs = night->npc->mind->beliefs;
    if (night->rules->beliefs.fallibility == 0 || beliefs->models.count == 0)
        return false;
    dice_key dice =
        dice_for(night->rules->seed, DICE_LAPSE, terms_fingerprint(&world->terms, night->npc->id));
    struct examination exam = {night,
                               outlook_of(world, night->npc, night->rules, CENSUS_AT_MIDNIGHT),
                               dice_with(dice, (uint64_t)night->morning)};
    for (uint32_t i = 0; i < beliefs->models.count; i++)
        examine(&exam, model_at(beliefs, i));

    // From the last to the first, because each may move those after it.
    const struct lapse *lapses = BUFFER_ITEMS(&exam.lapses, const struct lapse);
    for (size_t i = BUFFER_COUNT(&exam.lapses, struct lapse); i-- > 0;) {
        apply(night, lapses[i]);
        terms_release(&world->terms, lapses[i].value);
        if (i == 0 || lapses[i - 1].at.model != lapses[i].at.model)
            model_close(world, beliefs, (struct model *)lapses[i].at.model);
    }
    buffer_close(&exam.lapses);
    return exam.at_risk;
}
