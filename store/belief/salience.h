// How much a subject or an attribute matters to an NPC. It decides what is noticed, what is talked
// about and what is forgotten.
#pragma once

#include "store/belief/beliefs.h"

// One NPC's outlook, by day or during a night. It lasts while the NPC's profile does not change.
struct outlook {
    const struct world *world;
    const struct entity *npc;
    const struct rules *rules;
    enum census_view view;
    struct attribute_list own_places[2];
};

struct outlook outlook_of(const struct world *world, const struct entity *npc,
                          const struct rules *rules, enum census_view view);

double salience_of_subject(const struct outlook *outlook, term_id subject);

// The rules for an attribute: its own, or else the defaults. `facet_flags` may mark whereabouts.
const struct attribute_rule *salience_rule(const struct terms *terms, const struct rules *rules,
                                           term_id attr, unsigned facet_flags);

static inline struct rule_name rule_name_of(const struct terms *terms, term_id id)
{
    return (struct rule_name){terms_fingerprint(terms, id), terms_text(terms, id)};
}
