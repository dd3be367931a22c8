#include "store/mind/belief/scene.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/opinion/opinion.h"

static double meet(struct world *world, struct entity *npc, term_id other, int64_t t, term_id place)
{
    struct evidence sight = evidence_first_hand(EVIDENCE_OBSERVATION, t, place,
                                                world_rules_of(world, npc)->evidence.observation);
    deaths_doubt(world, npc, other, &sight);
    return opinion_regard(world, npc, other);
}

struct scene scene_open(struct world *world, int64_t t, term_id place, term_id speaker,
                        term_id hearer)
{
    struct scene scene = {world, t, place, entity_edit(world, speaker)};
    scene.hearer = entity_edit(world, hearer);
    scene.regard = meet(world, scene.speaker, hearer, t, place);
    scene.hearers_regard = meet(world, scene.hearer, speaker, t, place);
    return scene;
}

struct hearing scene_hearing(const struct scene *scene, uint32_t number)
{
    struct hearing hearing = {scene->world, scene->hearer, scene->speaker->id,
                              scene->hearers_regard};
    if (number > 0) {
        hearing.listener = world_entity(scene->world, scene->overhearers.ids[number - 1]);
        hearing.regard = opinion_regard(scene->world, hearing.listener, hearing.speaker);
        hearing.eavesdrops = true;
    }
    return hearing;
}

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

struct evidence scene_retelling(const struct scene *scene)
{
    return evidence_first_hand(EVIDENCE_RETELLING, scene->t, scene->place,
                               scene_rules(scene)->evidence.retelling);
}
