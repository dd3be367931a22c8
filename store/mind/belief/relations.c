#include "store/mind/belief/relations.h"
#include "store/mind/opinion/tallies.h"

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

void relation_change(struct world *world, const struct relation_change *change, int64_t t)
{
    struct terms *terms = &world->terms;
    struct entity *npc = entity_edit(world, change->npc);
    struct sorted_map *relations = &beliefs_edit(world, npc)->relations;
    tallies_drop(world, npc);
    entity_meet(world, change->other);
    struct stamping stamping = {terms, &npc->stamps, t};
    term_id other = change->other;
    bool has_kind = change->kind && stamps_admit(&stamping, STAMPED_RELATION_KIND, other, 0);
    bool has_affinity = change->has_affinity && stamps_admit(&stamping, STAMPED_AFFINITY, other, 0);
    bool has_romance = change->has_romance && stamps_admit(&stamping, STAMPED_ROMANCE, other, 0);
    if (!has_kind && !has_affinity && !has_romance &&
        (change->kind || change->has_affinity || change->has_romance))
        return;
    struct relation *relation = sorted_map_open(relations, sizeof *relation, terms, other);
    if (has_kind)
        terms_replace(terms, &relation->kind, change->kind);
    if (has_affinity)
        relation->affinity = change->affinity;
    if (has_romance)
        relation->romance = change->romance;
    if (relation->affinity == 0 && relation->romance == 0 &&
        text_equal(terms_text(terms, relation->kind), text_of("stranger"))) {
        stamps_admit(&stamping, STAMPED_AFFINITY, other, 0); // its end is a statement of all three
        stamps_admit(&stamping, STAMPED_ROMANCE, other, 0);
        terms_release(terms, relation->kind);
        sorted_map_remove(relations, sizeof *relation, terms, relation);
    }
}
