#include "store/mind/belief/relations.h"

#include <inttypes.h>

struct relation relation_to(const struct world *world, const struct entity *npc, term_id other)
{
    const struct relation *relation =
        sorted_map_find(&beliefs_of(npc)->relations, sizeof *relation, &world->terms, other);
    return relation ? *relation : (struct relation){0};
}

bool relation_check(const struct world *world, const struct relation_change *change,
                    struct fault *fault)
{
    const struct entity *npc = world_entity(world, change->npc);
    if (beliefs_of(npc)->relations.count < world->rules->limits.relations ||
        relation_to(world, npc, change->other).other.id)
        return true;
    return fault_set(fault, FAULT_TOO_LARGE, "other",
                     "\"%.*s\" already has the %" PRId64
                     " relations that the rule `limits.relations` allows; end one by giving it the "
                     "kind \"stranger\", with affinity and romance 0",
                     TEXT_QUOTE(terms_text(&world->terms, change->npc)),
                     world->rules->limits.relations);
}

void relation_change(struct world *world, const struct relation_change *change)
{
    struct terms *terms = &world->terms;
    struct sorted_map *relations = &beliefs_edit(world, entity_edit(world, change->npc))->relations;
    entity_meet(world, change->other);
    struct relation *relation = sorted_map_open(relations, sizeof *relation, terms, change->other);
    if (change->kind)
        terms_replace(terms, &relation->kind, change->kind);
    if (change->has_affinity)
        relation->affinity = change->affinity;
    if (change->has_romance)
        relation->romance = change->romance;
    if (relation->affinity == 0 && relation->romance == 0 &&
        text_equal(terms_text(terms, relation->kind), text_of("stranger"))) {
        terms_release(terms, relation->kind);
        sorted_map_remove(relations, sizeof *relation, terms, relation);
    }
}
