#include "server/methods/facets.h"

#include "server/methods/results.h"

struct showing {
    const struct terms *terms;
    const struct facet *facet;
    term_id holder;
    bool truth;
};

// Strengths are kept as floats, and the digits beyond those mean nothing.
static void add_strength(struct pack_map *map, float strength)
{
    pack_double(pack_key(map, "strength"), round((double)strength * 1e5) / 1e5);
}

void result_provenance(struct pack_map *map, const struct terms *terms, term_id holder,
                       struct evidence piece, bool truth)
{
    piece = truth ? evidence_in_truth(piece) : evidence_as_recalled(piece);
    pack_string(pack_key(map, "type"), evidence_names[piece.type]);
    result_term(map, "source", terms, piece.source);
    result_term(map, "place", terms, piece.place);
    pack_int(pack_key(map, "t"), piece.t);
    if (!truth)
        return;
    pack_int(pack_key(map, "hops"), piece.hops);
    struct pack_map origin = pack_map(pack_key(map, "origin"));
    result_term(&origin, "npc", terms, piece.origin.npc ? piece.origin.npc : holder);
    pack_string(pack_key(&origin, "type"), evidence_names[piece.origin.type]);
    pack_int(pack_key(&origin, "t"), piece.origin.t);
}

static void add_evidence(struct pack_map *map, const struct showing *showing, unsigned candidate)
{
    const struct facet *facet = showing->facet;
    struct pack_list list = pack_list(pack_key(map, "evidence"));
    for (unsigned i = 0; i < facet->piece_count; i++) {
        if (facet->pieces[i].candidate != candidate)
            continue;
        struct pack_map piece = pack_map(pack_item(&list));
        struct evidence shown = facet->pieces[i];
        // Whoever has mixed up where they saw somebody also recalls looking there.
        if ((facet->flags & FACET_WHEREABOUTS) && evidence_is_lapse(shown.type) &&
            shown.recalled_type == EVIDENCE_OBSERVATION)
            shown.place = facet->candidates[candidate].value;
        result_provenance(&piece, showing->terms, showing->holder, shown, showing->truth);
        add_strength(&piece, facet->pieces[i].strength);
        if (shown.source && shown.hops == 1)
            pack_bool(pack_key(&piece, "first_hand"), true);
    }
}

// The strongest first.
static void add_candidates(struct pack_map *map, const struct showing *showing)
{
    const struct candidate_value *candidates = showing->facet->candidates;
    unsigned count = showing->facet->candidate_count;
    pack_array(pack_key(map, "candidates"), count - 1);
    for (unsigned shown = 1, left = count - 1; left > 0; left--) {
        unsigned best = 0;
        for (unsigned i = 1; i < count; i++) {
            if (!(shown >> i & 1) &&
                (best == 0 || candidates[i].strength > candidates[best].strength))
                best = i;
        }
        shown |= 1U << best;
        struct pack_map rival = pack_map(map->pack);
        result_term(&rival, "value", showing->terms, candidates[best].value);
        add_strength(&rival, candidates[best].strength);
        add_evidence(&rival, showing, best);
    }
}

void result_facet(struct pack *out, const struct world *world, term_id holder,
                  const struct belief *belief, bool truth)
{
    const struct terms *terms = &world->terms;
    struct facet facet;
    belief_read(world, belief, &facet);
    struct showing showing = {terms, &facet, holder, truth};
    term_id value = facet_value(&facet);

    struct pack_map map = pack_map(out);
    result_term(&map, "subject", terms, belief->subject);
    result_term(&map, "attr", terms, facet.attr);
    result_term_or_nil(&map, "value", terms, value);
    add_strength(&map, facet.candidates[0].strength);
    const struct entity *link = value ? world_find(world, terms_text(terms, value)) : NULL;
    result_term(&map, "link", terms, link ? link->id : 0);
    pack_bool(pack_key(&map, "pinned"), facet.flags & FACET_PINNED);
    if (facet.flags & FACET_MEMBER)
        pack_bool(pack_key(&map, "in_list"), true);
    if (facet.flags & FACET_SECRET)
        pack_bool(pack_key(&map, "secret"), true);
    add_evidence(&map, &showing, 0);
    add_candidates(&map, &showing);
    if (truth || !(facet.flags & FACET_SLIPPED))
        result_term(&map, "predecessor", terms, facet.predecessor);
    if (truth && value)
        pack_bool(pack_key(&map, "accurate"), belief_is_accurate(world, belief->subject, &facet));
}
