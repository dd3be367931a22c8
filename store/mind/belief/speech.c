#include "store/mind/belief/speech.h"

#include "store/base/exponential.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/relations.h"
#include "store/mind/belief/salience.h"
#include "store/mind/belief/whereabouts.h"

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
    struct census_draw draw = {CENSUS_NOW, believed.name, .except = believed.value};
    for (int attempt = 0; attempt < LIE_ATTEMPTS; attempt++) {
        term_id value = census_draw(&world->census, &world->terms, &draw, dice_next(dice));
        if (!value || !remark_is_believed(world, scene->speaker, subject, believed.name, value))
            return value;
    }
    return 0;
}

static term_id earlier_lie(const struct scene *scene, term_id subject, term_id attr)
{
    return lies_recall(scene->speaker, (struct lie){scene->hearer->id, subject, attr});
}

size_t speech_compose(const struct scene *scene, term_id subject, dice_key dice,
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
