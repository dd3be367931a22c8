#include "store/mind/opinion/ties.h"

#include "store/mind/belief/relations.h"

// Liking alone makes nobody as close as kin.
#define TIE_OF_LIKING 0.75

double tie_of(const struct terms *terms, const struct rules *rules, const struct relation *relation)
{
    double kind = weight_table_find(&rules->opinion.ties, terms, relation->kind);
    double affinity = millionths_value(relation->affinity);
    double warmth = fmax(fmax(kind, TIE_OF_LIKING * affinity), millionths_value(relation->romance));
    return warmth + fmin(fmin(kind, affinity), 0);
}

double tie_to(const struct world *world, const struct entity *npc, const struct rules *rules,
              term_id other)
{
    if (!other || beliefs_of(npc)->relations.count == 0)
        return 0;
    struct relation relation = relation_to(world, npc, other);
    return relation.other.id ? tie_of(&world->terms, rules, &relation) : 0;
}
