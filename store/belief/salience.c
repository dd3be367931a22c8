#include "store/belief/salience.h"

#include "store/belief/facet.h"
#include "store/belief/relations.h"
#include "store/world/truth.h"

struct outlook outlook_of(const struct world *world, const struct entity *npc,
                          const struct rules *rules, enum census_view view)
{
    const struct terms *terms = &world->terms;
    return (struct outlook){
        world, npc, rules, view,
        .own_places = {profile_find(terms, npc->profile, text_of("home")),
                       profile_find(terms, npc->profile, text_of("workplace"))}};
}

// A value is a label and a subject is an id, so only their texts can be the same.
static bool is_own_place(const struct outlook *outlook, term_id subject)
{
    const struct terms *terms = &outlook->world->terms;
    for (size_t i = 0; i < COUNT_OF(outlook->own_places); i++) {
        for (uint32_t j = 0; j < outlook->own_places[i].count; j++) {
            term_id place = outlook->own_places[i].items[j].value;
            if (terms_fingerprint(terms, place) == terms_fingerprint(terms, subject) &&
                terms_compare(terms, place, subject) == 0)
                return true;
        }
    }
    return false;
}

static double weight_of_kind(const struct outlook *outlook, term_id kind)
{
    const struct weight_table *kinds = &outlook->rules->salience.kinds;
    const struct weight *found = kind ? named_rules_find(kinds->items, kinds->count, sizeof *found,
                                                         rule_name_of(&outlook->world->terms, kind))
                                      : NULL;
    return found ? found->weight : 0;
}

double salience_of_subject(const struct outlook *outlook, term_id subject)
{
    const struct rules *rules = outlook->rules;
    struct relation relation = relation_to(outlook->world, outlook->npc, subject);
    double prestige = truth_standing(outlook->world, subject, outlook->view).prestige;
    return 1 + weight_of_kind(outlook, relation.kind) +
           (is_own_place(outlook, subject) ? rules->salience.own_place : 0) +
           rules->salience.affinity * fabs(millionths_value(relation.affinity)) +
           rules->salience.romance * millionths_value(relation.romance) +
           rules->salience.prestige * prestige;
}

const struct attribute_rule *salience_rule(const struct terms *terms, const struct rules *rules,
                                           term_id attr, unsigned facet_flags)
{
    const struct attribute_table *table = &rules->attributes;
    if (facet_flags & FACET_WHEREABOUTS)
        return table->whereabouts;
    if (table->count <= 1) // only whereabouts, which is always there
        return &table->otherwise;
    const struct attribute_rule *rule =
        named_rules_find(table->items, table->count, sizeof *rule, rule_name_of(terms, attr));
    return rule ? rule : &table->otherwise;
}
