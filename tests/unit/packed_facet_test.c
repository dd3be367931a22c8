// The quick ways of changing a packed facet must agree with the plain ones to the last bit.
#include "store/engine/sweep.h"
#include "store/mind/belief/packed_facet.h"
#include "tests/support/dice.h"

#include <criterion/criterion.h>

static struct evidence random_piece(struct dice *dice, const struct world *world,
                                    const term_id names[3])
{
    static const uint8_t types[] = {EVIDENCE_OBSERVATION, EVIDENCE_STATEMENT,     EVIDENCE_LIE,
                                    EVIDENCE_RETELLING,   EVIDENCE_EAVESDROPPING, EVIDENCE_IMPLANT};
    int64_t t = world->clock - roll(dice, one_in(dice, 8) ? 200000 : 100);
    struct evidence piece =
        evidence_first_hand(types[roll(dice, 6)], t, names[roll(dice, 3)], roll(dice, 3000) / 97.0);
    piece.recalled_type = (uint8_t)evidence_recalled_type(piece.type);
    if (evidence_is_hearsay(piece.type))
        piece.source = names[roll(dice, 3)];
    return piece;
}

static void expect_packs_as(struct world *world, const struct facet *facet, const uint8_t *packed)
{
    uint8_t expected[PACKED_FACET_MAX];
    size_t size = packed_facet_write(&world->terms, facet, expected);
    struct facet_head a = packed_facet_head(expected);
    struct facet_head b = packed_facet_head(packed);
    cr_assert(a.size == b.size && a.day == b.day && a.observed_at == b.observed_at &&
              a.flags == b.flags && a.piece_count == b.piece_count &&
              a.believed.strength == b.believed.strength && a.believed.peak == b.believed.peak);
    cr_assert(memcmp(expected + sizeof a, packed + sizeof a, size - sizeof a) == 0);
}

Test(packed_facet, confirming_and_trimming_in_place_equal_the_plain_way)
{
    struct rules *rules = rules_default();
    struct world *world = world_new(rules, 1);
    term_id names[3];
    for (size_t i = 0; i < 3; i++)
        names[i] = terms_intern(&world->terms, TERM_ID, (struct text){"abc", i + 1});
    struct dice dice = {1};
    struct facet facet;
    int confirmed = 0;
    for (int step = 0; step < 20000; step++) {
        world_set_clock(world, world->clock + roll(&dice, 20000));
        if (step % 50 == 0) {
            facet_init(&facet, names[0], 0, world->today);
            facet_weigh(&facet, names[0], random_piece(&dice, world, names), rules);
        }
        if (one_in(&dice, 40))
            facet_lapse(&facet, EVIDENCE_MUTATION, names[1], rules);
        uint8_t packed[PACKED_FACET_MAX];
        size_t size = packed_facet_write(&world->terms, &facet, packed);
        struct evidence piece = random_piece(&dice, world, names);
        term_id value = one_in(&dice, 60) ? names[2] : facet_value(&facet);
        bool quick = value == facet_value(&facet) &&
                     packed_facet_confirm(world, world->rules, packed, &piece, packed + size) >= 0;
        facet_age(&facet, rules, world->today);
        facet_weigh(&facet, value, piece, rules);
        if (!quick)
            packed_facet_write(&world->terms, &facet, packed);
        if (one_in(&dice, 10)) {
            packed_facet_trim(&world->terms, packed, rules);
            facet_trim(&facet, rules);
        }
        expect_packs_as(world, &facet, packed);
        confirmed += quick;
    }
    cr_assert(confirmed > 8000);
    world_free(world);
    rules_release(rules);
}
