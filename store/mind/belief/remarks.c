#include "store/mind/belief/remarks.h"

#include "store/base/exponential.h"
#include "store/mind/belief/common_knowledge.h"
#include "store/mind/belief/lies.h"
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

struct remark remark_make(const struct scene *scene, term_id subject, struct attribute attribute,
                          enum motive motive)
{
    struct world *world = scene->world;
    struct entity *speaker = scene->speaker;
    struct terms *terms = &world->terms;
    terms_retain(terms, attribute.name);
    terms_retain(terms, attribute.value);
    struct remark remark = {attribute};
    struct facet_cursor at = facet_cursor_in(model_find(world, speaker, subject));
    if (facet_find_held(&at, attribute.name, attribute.value)) {
        remark.is_secret = at.head.flags & FACET_SECRET;
        remark.words = retell(scene, &at);
    } else if (remark_is_believed(world, speaker, subject, attribute.name, attribute.value)) {
        remark.words = scene_reflection(scene);
    } else {
        lies_remember(world, speaker,
                      (struct lie){scene->hearer->id, subject, attribute.name, attribute.value});
        remark.words = scene_lie(scene);
        remark.motive = motive;
    }
    struct beliefs *beliefs = beliefs_edit(world, speaker);
    struct told_notes *notes =
        remark.is_secret || motive == MOTIVE_DICTATED ? &beliefs->confided : &beliefs->chatted;
    struct told_fact fact = {scene->hearer->id, subject, attribute.name, attribute.value};
    if (!scene->is_answer || !told_notes_have(notes, terms, fact))
        told_notes_add(notes, terms, fact);
    terms_retain(terms, remark.words.origin.npc); // listening may cost the speaker this belief
    return remark;
}

void remark_release(struct terms *terms, const struct remark *remark)
{
    terms_release(terms, remark->attribute.name);
    terms_release(terms, remark->attribute.value);
    terms_release(terms, remark->words.origin.npc);
}

void remarks_deliver(const struct scene *scene, term_id subject, const struct remark *remarks,
                     size_t count)
{
    struct world *world = scene->world;
    for (uint32_t number = 0; count > 0 && number <= scene->overhearers.count; number++) {
        struct hearing hearing = scene_hearing(scene, number);
        hear_remarks(&hearing, subject, remarks, count);
    }
    for (const struct remark *remark = remarks; remark < remarks + count; remark++) {
        feed_said(&world->feed, &(struct utterance){scene->speaker->id, scene->hearer->id, subject,
                                                    remark->attribute.name, remark->attribute.value,
                                                    .overheard_by = scene->overhearers,
                                                    .motive = remark->motive});
        remark_release(&world->terms, remark);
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
static void enter_beliefs(struct draw *draw, const struct scene *scene, const struct model *model)
{
    model_prefetch(model);
    term_id latest = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        const struct facet_head *head = &at.head;
        if ((head->flags & FACET_WHEREABOUTS) && !latest)
            latest = whereabouts_latest(&draw->world->terms, model);
        if ((!(head->flags & FACET_WHEREABOUTS) || head->attr == latest) &&
            remark_is_allowed(scene, head->flags))
            enter(draw,
                  (struct attribute){head->attr, head->believed.value, head->flags & FACET_MEMBER},
                  head->flags);
    }
}

// `roll` is the topic's, so a speaker who is set on a lie tries each attribute in turn.
static enum motive motive_to_lie(const struct scene *scene, term_id subject, term_id attr,
                                 double roll)
{
    const struct rules *rules = scene_rules(scene);
    double chance = rules->conversation.lie_chance;
    if (roll < rules->beliefs.lying * chance)
        return MOTIVE_WHIM;
    chance += rules->conversation.spite * fmax(-scene->regard, 0);
    if (roll < rules->beliefs.lying * chance)
        return MOTIVE_SPITE;
    chance += rules->conversation.vanity;
    return subject == scene->speaker->id && roll < rules->beliefs.lying * chance &&
                   attribute_table_find(&rules->attributes, &scene->world->terms, attr)->boast
               ? MOTIVE_VANITY
               : MOTIVE_NONE;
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

term_id remarks_lie_when_asked(const struct scene *scene, term_id subject,
                               struct attribute believed, dice_key dice, enum motive *motive)
{
    const struct terms *terms = &scene->world->terms;
    dice = dice_with(dice_with(dice, terms_fingerprint(terms, subject)),
                     terms_fingerprint(terms, believed.name));
    *motive = motive_to_lie(scene, subject, believed.name, dice_next(&dice));
    if (!*motive || earlier_lie(scene, subject, believed.name) ||
        common_knowledge_of_fact(scene->world, scene->speaker, scene->hearer->id, subject,
                                 terms_text(terms, believed.name)))
        return 0;
    return invent(scene, subject, believed, &dice);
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
    enter_beliefs(&draw, scene, model_find(scene->world, scene->speaker, subject));

    // An old lie takes the place of a new one.
    double roll = dice_next(&dice);
    bool has_lied = false;
    for (size_t i = 0; i < draw.count; i++)
        has_lied |= earlier_lie(scene, subject, draw.entries[i].attribute.name) != 0;
    for (size_t i = 0; i < draw.count; i++) {
        struct attribute attribute = draw.entries[i].attribute;
        enum motive motive =
            has_lied ? MOTIVE_NONE : motive_to_lie(scene, subject, attribute.name, roll);
        term_id lie = motive     ? invent(scene, subject, attribute, &dice)
                      : has_lied ? earlier_lie(scene, subject, attribute.name)
                                 : 0;
        has_lied |= lie != 0;
        attribute.value = lie ? lie : attribute.value;
        remarks[i] = remark_make(scene, subject, attribute, motive ? motive : MOTIVE_REPEATED);
    }
    return draw.count;
}
