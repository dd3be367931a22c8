#include "store/mind/belief/scene.h"

#include "store/base/exponential.h"
#include "store/mind/belief/relations.h"

struct term_list scene_bystanders(const struct scene *scene, struct term_list given)
{
    term_id *ids = heap_zeroed(NULL, given.count * sizeof *ids);
    uint32_t count = 0;
    world_new_visit_mark(scene->world);
    world_mark_visited(scene->world, scene->speaker);
    world_mark_visited(scene->world, scene->hearer);
    for (uint32_t i = 0; i < given.count; i++) {
        if (world_mark_visited(scene->world, entity_meet(scene->world, given.ids[i])))
            ids[count++] = given.ids[i];
    }
    return (struct term_list){ids, count};
}

static struct evidence words_of(const struct scene *scene, enum evidence_type type,
                                double conviction)
{
    term_id speaker = scene->speaker->id;
    return (struct evidence){
        .t = scene->t,
        .source = speaker,
        .place = scene->place,
        .recalled_type = EVIDENCE_STATEMENT,
        .type = (uint8_t)type,
        .hops = 1,
        .strength = (float)(scene_rules(scene)->evidence.statement * conviction),
        .origin = {scene->t, speaker, (uint8_t)type},
    };
}

static struct evidence statement_of(const struct scene *scene, double strength)
{
    const struct rules *rules = scene_rules(scene);
    double conviction = sqrt(strength / rules->evidence.observation);
    return words_of(
        scene, EVIDENCE_STATEMENT,
        fmin(fmax(conviction, rules->evidence.least_conviction), rules->evidence.most_conviction));
}

struct evidence scene_statement(const struct scene *scene, struct evidence first, double strength)
{
    struct evidence words = statement_of(scene, strength);
    words.hops = hops_after(first.hops);
    words.origin = first.origin;
    if (!words.origin.npc)
        words.origin.npc = scene->speaker->id;
    return words;
}

struct evidence scene_reflection(const struct scene *scene)
{
    struct evidence words = statement_of(scene, scene_rules(scene)->evidence.reflection);
    words.origin.type = EVIDENCE_REFLECTION;
    return words;
}

struct evidence scene_lie(const struct scene *scene)
{
    return words_of(scene, EVIDENCE_LIE, 1);
}

struct listener_trust scene_trust(const struct scene *scene, const struct entity *listener)
{
    millionths affinity = relation_to(scene->world, listener, scene->speaker->id).affinity;
    return (struct listener_trust){
        portable_pow(world_rules_of(scene->world, listener)->evidence.trust_base,
                     millionths_value(affinity)),
        listener != scene->hearer};
}

struct evidence scene_retelling(const struct scene *scene)
{
    return evidence_first_hand(EVIDENCE_RETELLING, scene->t, scene->place,
                               scene_rules(scene)->evidence.retelling);
}
