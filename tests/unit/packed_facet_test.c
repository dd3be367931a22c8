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
    if (one_in(dice, 3))
        piece.strength = (float)roll(dice, 300);
    if (evidence_is_hearsay(piece.type)) {
        piece.source = names[roll(dice, 3)];
        piece.hops = (uint16_t)roll(dice, 20);
        piece.origin.t -= roll(dice, 3);
        piece.origin.npc = names[roll(dice, 3)];
    }
    return piece;
}

static void expect_same_piece(const struct evidence *a, const struct evidence *b)
{
    cr_assert(a->t == b->t && a->source == b->source && a->place == b->place &&
              a->type == b->type && a->recalled_type == b->recalled_type &&
              a->candidate == b->candidate && a->hops == b->hops && a->strength == b->strength &&
              a->aged == b->aged && a->origin.t == b->origin.t && a->origin.npc == b->origin.npc &&
              a->origin.type == b->origin.type);
}

static void expect_unpacks_as(struct facet_names tables, const uint8_t *packed,
                              const struct facet *facet)
{
    struct facet read;
    packed_facet_read(tables, packed, &read);
    struct facet_head head = packed_facet_head(packed, tables.values);
    cr_assert(read.attr == facet->attr && read.predecessor == facet->predecessor &&
              read.day == facet->day && read.observed_at == facet->observed_at &&
              read.flags == facet->flags && read.piece_count == facet->piece_count &&
              read.candidate_count == facet->candidate_count &&
              head.predecessor == facet->predecessor && head.day == facet->day &&
              head.believed.peak == facet->candidates[0].peak);
    for (unsigned i = 0; i < facet->candidate_count; i++)
        cr_assert(read.candidates[i].value == facet->candidates[i].value &&
                  read.candidates[i].strength == facet->candidates[i].strength &&
                  read.candidates[i].peak == facet->candidates[i].peak);
    for (unsigned i = 0; i < facet->piece_count; i += 1 + facet->piece_count / 4)
        expect_same_piece(&read.pieces[i], &facet->pieces[i]);
    expect_same_piece(&read.pieces[read.piece_count - 1], &facet->pieces[read.piece_count - 1]);
}

Test(packed_facet, confirming_and_trimming_packed_equal_the_plain_way)
{
    struct rules *rules = rules_default();
    struct world *world = world_new(rules, 1);
    term_id names[3];
    for (size_t i = 0; i < 3; i++)
        names[i] = terms_intern(&world->terms, TERM_ID, (struct text){"abc", i + 1});
    struct name_table ids = {0};
    struct facet_names tables = {&ids, &ids};
    struct dice dice = {1};
    struct facet facet;
    int confirmed = 0;
    for (int step = 0; step < 5000; step++) {
        world_set_clock(world, world->clock + roll(&dice, 20000));
        if (step % 50 == 0) {
            facet_init(&facet, names[0], 0, world->today);
            facet_weigh(&facet, names[0], random_piece(&dice, world, names), rules);
        }
        if (one_in(&dice, 40))
            facet_lapse(&facet, EVIDENCE_MUTATION, names[1], rules);
        uint8_t packed[PACKED_FACET_MAX];
        uint8_t changed[PACKED_FACET_MAX];
        packed_facet_write(tables, &world->terms, &facet, packed);
        struct evidence piece = random_piece(&dice, world, names);
        term_id value = one_in(&dice, 60) ? names[2] : facet_value(&facet);
        bool quick = value == facet_value(&facet) &&
                     packed_facet_confirm(tables, world, rules, packed, &piece, changed) > 0;
        facet_age(&facet, rules, world->today);
        facet_weigh(&facet, value, piece, rules);
        if (!quick) {
            packed_facet_write(tables, &world->terms, &facet, changed);
            packed_facet_release(tables, &world->terms, packed);
        }
        if (one_in(&dice, 10)) {
            packed_facet_trim(tables, &world->terms, changed, rules, INT64_MIN, changed);
            facet_trim(&facet, rules);
        }
        expect_unpacks_as(tables, changed, &facet);
        packed_facet_release(tables, &world->terms, changed);
        cr_assert(ids.count == 0);
        confirmed += quick;
    }
    cr_assert(confirmed > 1500);
    world_free(world);
    rules_release(rules);
}
