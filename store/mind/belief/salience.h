// How much a subject or an attribute matters to an NPC. It decides what is noticed, what is talked
// about and what is forgotten.
#pragma once

#include "store/mind/belief/beliefs.h"

#define OWN_PLACES_AN_ATTRIBUTE 8

// One NPC's outlook, for one write or one night.
struct outlook {
    const struct world *world;
    const struct entity *npc;
    const struct rules *rules;
    int64_t day;                                            // whose editions it reads
    struct map_key own_places[2 * OWN_PLACES_AN_ATTRIBUTE]; // labels
    uint32_t own_place_count;

    uint32_t next_relation; // for salience_of_next
    struct {                // the kinds that have been looked up
        term_id kind;
        double weight;
    } kinds[8];
};

struct outlook outlook_of(const struct world *world, const struct entity *npc,
                          const struct rules *rules, int64_t day);

double salience_of_subject(struct outlook *outlook, term_id subject);

// The same, and quicker, for subjects that come in a sorted map's order.
double salience_of_next(struct outlook *outlook, struct map_key subject);

// The rules for an attribute: its own, or else the defaults. `facet_flags` may mark whereabouts.
const struct attribute_rule *salience_rule(const struct terms *terms, const struct rules *rules,
                                           term_id attr, unsigned facet_flags);
