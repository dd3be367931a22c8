#include "store/mind/belief/remarks.h"

#include "store/mind/belief/learner.h"
#include "store/mind/belief/lies.h"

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
        scene_statement(scene, packed_facet_first_piece(at->model->facets + at->offset),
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
