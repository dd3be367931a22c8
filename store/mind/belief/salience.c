#include "store/mind/belief/salience.h"

#include "store/mind/belief/facet.h"
#include "store/mind/belief/relations.h"
#include "store/world/truth.h"

static void add_own_places(struct outlook *outlook, const char *attr)
{
    const struct terms *terms = &outlook->world->terms;
    struct attribute_list places = profile_find(terms, outlook->npc->profile, text_of(attr));
    for (uint32_t i = 0; i < places.count && i < OWN_PLACES_AN_ATTRIBUTE; i++) {
        if (places.items[i].value)
            outlook->own_places[outlook->own_place_count++] =
                map_key_of(terms, places.items[i].value);
    }
}

struct outlook outlook_of(const struct world *world, const struct entity *npc,
                          const struct rules *rules, int64_t day)
{
    struct outlook outlook = {world, npc, rules, day};
    add_own_places(&outlook, "home");
    add_own_places(&outlook, "workplace");
    return outlook;
}

static double weight_of_kind(struct outlook *outlook, term_id kind)
{
    size_t place = kind % COUNT_OF(outlook->kinds);
    if (kind && outlook->kinds[place].kind != kind) {
        outlook->kinds[place].kind = kind;
        outlook->kinds[place].weight =
            weight_table_find(&outlook->rules->salience.kinds, &outlook->world->terms, kind);
    }
    return kind ? outlook->kinds[place].weight : 0;
}

// An attribute's value is a label, and a subject is the id with the same text.
static bool is_own_place(const struct outlook *outlook, struct map_key subject)
{
    for (uint32_t i = 0; i < outlook->own_place_count; i++) {
        struct map_key place = outlook->own_places[i];
        if (place.fingerprint == subject.fingerprint &&
            terms_compare(&outlook->world->terms, place.id, subject.id) == 0)
            return true;
    }
    return false;
}

static double salience_with(struct outlook *outlook, struct map_key subject,
                            const struct relation *relation)
{
    const struct rules *rules = outlook->rules;
    double salience =
        1 + (is_own_place(outlook, subject) ? rules->salience.own_place : 0) +
        rules->salience.prestige * truth_prestige(outlook->world, subject.id, outlook->day);
    if (relation->other.id != subject.id)
        return salience;
    return salience + weight_of_kind(outlook, relation->kind) +
           rules->salience.affinity * fabs(millionths_value(relation->affinity)) +
           rules->salience.romance * millionths_value(relation->romance);
}

double salience_of_subject(struct outlook *outlook, term_id subject)
{
    struct relation relation = relation_to(outlook->world, outlook->npc, subject);
    return salience_with(outlook, map_key_of(&outlook->world->terms, subject), &relation);
}

double salience_of_next(struct outlook *outlook, struct map_key subject)
{
    const struct sorted_map *relations = &beliefs_of(outlook->npc)->relations;
    for (; outlook->next_relation < relations->count; outlook->next_relation++) {
        const struct relation *next =
            (struct relation *)relations->records + outlook->next_relation;
        if (map_key_compare(&outlook->world->terms, next->other, subject) >= 0)
            return salience_with(outlook, subject, next);
    }
    return salience_with(outlook, subject, &(struct relation){0});
}

const struct attribute_rule *salience_rule(const struct terms *terms, const struct rules *rules,
                                           term_id attr, unsigned facet_flags)
{
    return facet_flags & FACET_WHEREABOUTS ? rules->attributes.whereabouts
                                           : attribute_table_find(&rules->attributes, terms, attr);
}
