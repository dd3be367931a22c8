#include "store/mind/belief/remarks.h"

#include "store/base/exponential.h"
#include "store/mind/belief/learner.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/relations.h"
#include "store/mind/belief/salience.h"
#include "store/mind/belief/whereabouts.h"
#include "store/world/truth.h"

bool remark_is_believed(const struct world *world, const struct entity *speaker, term_id subject,
                        term_id attr, term_id value)
{
    const struct terms *terms = &world->terms;
    if (subject == speaker->id)
        return attributes_have_value(profile_find(terms, speaker->profile, terms_text(terms, attr)),
                                     value);
    struct facet_cursor at = facet_cursor_in(model_find(world, speaker, subject));
    return facet_find_held(&at, attr, value);
}

static struct evidence retell(const struct scene *scene, struct facet_cursor *at)
{
    struct world *world = scene->world;
    const struct rules *rules = scene_rules(scene);
    struct evidence words =
        scene_statement(scene, packed_facet_first_piece(model_names(at->model), facet_bytes(at)),
                        facet_head_strength(&at->head, rules, world->today));
    struct evidence retelling = scene_retelling(scene);
    if (!model_confirm(world, rules, at, &retelling)) {
        struct facet belief;
        facet_read(at, &belief);
        facet_age(&belief, rules, world->today);
        facet_weigh(&belief, facet_value(&belief), retelling, rules);
        model_store(world, scene->speaker->mind->beliefs, at, &belief);
    }
    return words;
}

static struct evidence words_for(const struct scene *scene, term_id subject,
                                 struct attribute attribute)
{
    struct world *world = scene->world;
    struct entity *speaker = scene->speaker;
    struct facet_cursor at = facet_cursor_in(model_find(world, speaker, subject));
    if (facet_find_held(&at, attribute.name, attribute.value))
        return retell(scene, &at);
    if (remark_is_believed(world, speaker, subject, attribute.name, attribute.value))
        return scene_reflection(scene);
    lies_remember(world, speaker,
                  (struct lie){scene->hearer->id, subject, attribute.name, attribute.value});
    return scene_lie(scene);
}

struct remark remark_make(const struct scene *scene, term_id subject, struct attribute attribute)
{
    struct terms *terms = &scene->world->terms;
    terms_retain(terms, attribute.name);
    terms_retain(terms, attribute.value);
    struct remark remark = {attribute, words_for(scene, subject, attribute)};
    terms_retain(terms, remark.words.origin.npc); // listening may cost the speaker this belief
    return remark;
}

void remarks_deliver(const struct scene *scene, term_id subject, const struct remark *remarks,
                     size_t count)
{
    struct world *world = scene->world;
    for (uint32_t number = 0; count > 0 && number <= scene->overhearers.count; number++) {
        struct entity *listener = scene_listener(scene, number);
        if (listener->id == subject)
            continue;
        struct learner learner = learner_open(world, listener, subject);
        struct listener_trust trust = scene_trust(scene, listener);
        for (const struct remark *remark = remarks; remark < remarks + count; remark++) {
            struct evidence piece = trust_weigh(trust, remark->words);
            learner_weigh(&learner, remark->attribute, &piece);
        }
        learner_close(&learner);
    }
    for (const struct remark *remark = remarks; remark < remarks + count; remark++) {
        feed_said(&world->feed, &(struct utterance){scene->speaker->id, scene->hearer->id, subject,
                                                    remark->attribute.name, remark->attribute.value,
                                                    .overheard_by = scene->overhearers,
                                                    .lie = remark->words.type == EVIDENCE_LIE});
        terms_release(&world->terms, remark->attribute.name);
        terms_release(&world->terms, remark->attribute.value);
        terms_release(&world->terms, remark->words.origin.npc);
    }
}

// A false member of a list is found by drawing until one is not believed.
#define LIE_ATTEMPTS 8

// Draws attributes by salience without replacement: each gets a roll to the power of one over its
// salience, and the highest win. A list's members share their attribute's roll, and one is said.
struct draw {
    const struct world *world;
    const struct rules *rules;
    dice_key dice;
    struct entry {
        struct attribute attribute;
        double rank, tie_breaker;
    } entries[CONVERSATION_MAX_REMARKS + 1];
    size_t count;
};

static inline void enter(struct draw *draw, struct attribute attribute, unsigned facet_flags)
{
    const struct terms *terms = &draw->world->terms;
    const struct rules *rules = draw->rules;
    double salience = salience_rule(terms, rules, attribute.name, facet_flags)->salience;
    if (!attribute.value || salience == 0)
        return;
    dice_key dice = dice_with(draw->dice, terms_fingerprint(terms, attribute.name));
    struct entry entry = {attribute, dice_roll(dice)};
    if (salience != 1)
        entry.rank = portable_pow(entry.rank, 1 / salience);
    bool full = draw->count == (size_t)rules->conversation.attributes;
    if (full && entry.rank < draw->entries[draw->count - 1].rank)
        return;
    if (attribute.in_list)
        entry.tie_breaker = dice_roll(dice_with(dice, terms_fingerprint(terms, attribute.value)));
    for (size_t i = 0; attribute.in_list && i < draw->count; i++) {
        if (draw->entries[i].attribute.name != attribute.name)
            continue;
        if (entry.tie_breaker > draw->entries[i].tie_breaker)
            draw->entries[i] = entry;
        return;
    }
    size_t place = draw->count;
    for (; place > 0 && entry.rank > draw->entries[place - 1].rank; place--)
        draw->entries[place] = draw->entries[place - 1];
    draw->entries[place] = entry;
    draw->count += !full;
}

// Of all the whereabouts that it knows, only the latest takes part.
static void enter_beliefs(struct draw *draw, const struct model *model)
{
    model_prefetch(model);
    term_id latest = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        const struct facet_head *head = &at.head;
        if ((head->flags & FACET_WHEREABOUTS) && !latest)
            latest = whereabouts_latest(&draw->world->terms, model);
        if (!(head->flags & FACET_WHEREABOUTS) || head->attr == latest)
            enter(draw,
                  (struct attribute){head->attr, head->believed.value, head->flags & FACET_MEMBER},
                  head->flags);
    }
}

static bool decides_to_lie(const struct scene *scene, double roll)
{
    const struct rules *rules = scene_rules(scene);
    millionths affinity = relation_to(scene->world, scene->speaker, scene->hearer->id).affinity;
    double dislike = fmax(-millionths_value(affinity), 0);
    return roll < rules->beliefs.lying *
                      (rules->conversation.lie_chance + rules->conversation.spite * dislike);
}

static term_id invent(const struct scene *scene, term_id subject, struct attribute believed,
                      dice_key *dice)
{
    const struct world *world = scene->world;
    struct census_draw draw = {EDITION_LATEST, believed.name, .except = believed.value};
    for (int attempt = 0; attempt < LIE_ATTEMPTS; attempt++) {
        term_id value = truth_draw(world, &draw, dice_next(dice));
        if (!value || !remark_is_believed(world, scene->speaker, subject, believed.name, value))
            return value;
    }
    return 0;
}

static term_id earlier_lie(const struct scene *scene, term_id subject, term_id attr)
{
    return lies_recall(scene->speaker, (struct lie){scene->hearer->id, subject, attr});
}

size_t remarks_compose(const struct scene *scene, term_id subject, dice_key dice,
                       struct remark remarks[CONVERSATION_MAX_REMARKS])
{
    if (subject == scene->hearer->id)
        return 0;
    struct draw draw = {scene->world, scene_rules(scene), dice};
    struct attribute_list own = profile_attributes(scene->speaker->profile);
    for (uint32_t i = 0; subject == scene->speaker->id && i < own.count; i++)
        enter(&draw, own.items[i], 0);
    enter_beliefs(&draw, model_find(scene->world, scene->speaker, subject));

    // An old lie takes the place of a new one.
    bool wants_to_lie = decides_to_lie(scene, dice_next(&dice));
    for (size_t i = 0; i < draw.count; i++)
        wants_to_lie &= !earlier_lie(scene, subject, draw.entries[i].attribute.name);
    for (size_t i = 0; i < draw.count; i++) {
        struct attribute attribute = draw.entries[i].attribute;
        term_id lie = wants_to_lie ? invent(scene, subject, attribute, &dice)
                                   : earlier_lie(scene, subject, attribute.name);
        wants_to_lie &= !lie;
        attribute.value = lie ? lie : attribute.value;
        remarks[i] = remark_make(scene, subject, attribute);
    }
    return draw.count;
}
