// However a mind is packed and indexed, it must answer the same, fresh from its row or not.
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/engine/validation.h"
#include "store/mind/belief/lookalikes.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/talk.h"
#include "tests/support/dice.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(packing);

#define NPCS 6

static struct world *world_named(const char *name)
{
    struct world *world = store_find(rig.store, text_of(name))->world;
    rig_work(&rig);
    return world;
}

static void found_village(void)
{
    rules_are("'beliefs.fallibility': 5, 'forgetting.threshold': 0.15, 'limits.told': 3");
    for (int i = 0; i < NPCS; i++) {
        ok("entity", "'id': 'npc%d', 'attrs': {'hair': 'hue%d', 'job': 'job%d'}", i, i % 2, i % 3);
        ok("relate", "'npc': 'npc%d', 'other': 'npc%d', 'affinity': -0.5", i, (i + 1) % NPCS);
    }
}

static void take_a_turn(struct dice *dice, int t)
{
    int npc = roll(dice, NPCS);
    int other = (npc + 1 + roll(dice, NPCS - 1)) % NPCS;
    int64_t id = integer_at(ok("do",
                               "'actor': 'npc%d', 'task': 'brawl', 'importance': 0.%d, 't': %d, "
                               "'valence': 0.5, 'witnesses': 'npc%d'",
                               npc, 5 + roll(dice, 5), t, other),
                            "id");
    if (one_in(dice, 8))
        tells("npc0", "npc1", "'subject': 'npc2', 'attr': 'hair', 'value': 'hue%d'", t % 7);
    if (one_in(dice, 8))
        ok("tell", "'npc': 'npc%d', 'to': 'npc%d', 'episode': %d, 'blame': 'wolf'", other,
           (other + 1) % NPCS, (int)id);
    ok("observe", "'npc': 'npc%d', 'subject': 'npc%d', 'place': 'yard%d'", npc, other, t % 11);
    ok("converse", "'npc': 'npc%d', 'other': 'npc%d'", other, (other + 2) % NPCS);
}

static struct entity *reread(struct world *world, const char *id)
{
    struct entity *npc = world_find(world, text_of(id));
    struct buffer row = {0};
    row_put_entity(world, npc, &row);
    mind_clear(world, npc);
    struct dictionary dictionary = {0};
    cr_assert(row_load_into(world, npc, buffer_text(&row), &dictionary));
    dictionary_close(&dictionary, &world->terms);
    buffer_close(&row);
    return npc;
}

static const char *digest_of_village(const char *name, bool rereads)
{
    ok("hello", "'world': '%s'", name);
    found_village();
    struct dice dice = {1};
    struct dice evictions = {2};
    for (int t = 0; t < 20 * DAY; t += 2 * 3600) {
        take_a_turn(&dice, t);
        if (rereads)
            reread(world_named(name), path_of("npc%d", roll(&evictions, NPCS)).text);
    }
    const struct mind *mind = world_find(world_named(name), text_of("npc1"))->mind;
    cr_assert(mind->beliefs->rumours.count > 2 && mind->history.pages.count > 2);
    return string_at(ok("digest", ""), "digest");
}

Test(packing, minds_that_are_read_again_at_random_live_the_same_life)
{
    const char *undisturbed = digest_of_village("kept", false);
    expect_text(digest_of_village("reread", true), undisturbed);
}

// False if the row is refused.
static bool live_with(struct rules *rules, struct text row)
{
    struct world *world = world_new(rules, 1);
    world->last_episode_id = 1000;
    world_set_clock(world, (int64_t)5 * DAY);
    struct entity *npc = row_load_entity(world, row);
    if (npc && world_validate(world, &(struct fault){0})) {
        term_id stranger = terms_borrow(&world->terms, TERM_ID, text_of("stranger"));
        conversation_hold(world, &(struct talk){npc->id, stranger}, world->clock);
        world_set_clock(world, (int64_t)8 * DAY);
        while (world_work(world))
            continue;
        reread(world, "stranger");
        require_valid(world);
    }
    world_free(world);
    return npc;
}

Test(packing, a_row_with_a_wrong_byte_is_refused_or_can_be_lived_with)
{
    found_village();
    struct dice dice = {1};
    for (int t = 0; t < 5 * DAY; t += 4 * 3600)
        take_a_turn(&dice, t);
    struct world *world = world_named("default");
    struct buffer row = {0};
    row_put_entity(world, world_find(world, text_of("npc1")), &row);
    size_t accepted = 0;
    for (size_t i = 0; i < row.size; i++) {
        uint8_t change = (uint8_t)(1 << roll(&dice, 8));
        row.data[i] ^= change;
        accepted += live_with(world->rules, buffer_text(&row));
        row.data[i] ^= change;
    }
    cr_assert(accepted > 0 && accepted < row.size);
    buffer_close(&row);
}

static struct rumour rumour_of(const char *npc, int64_t episode)
{
    const struct entity *entity = world_find(world_named("default"), text_of(npc));
    return rumour_seek(&beliefs_of(entity)->rumours, (uint64_t)episode).rumour;
}

Test(packing, an_old_rumour_takes_a_few_bytes_and_keeps_its_trace)
{
    rules_are("'beliefs.fallibility': 0");
    int64_t id = does("'task': 'steal', 'importance': 0.8, 'witnesses': ['bob', 'cy'], 't': 50");
    tells("bob", "di", "'episode': %d, 'place': 'inn', 't': 900", (int)id);
    tells("cy", "di", "'episode': %d, 't': 1000", (int)id);
    tells("di", "ed", "'episode': %d, 't': %d", (int)id, DAY + 5);
    tells("di", "fay", "'episode': %d, 'blame': 'wolf'", (int)id);
    const char *trace = spell(ok("trace", "'episode': %d", (int)id));
    advance_to_day(4);
    cr_assert(rumour_of("di", id).culprit_form == CULPRIT_BRIEF);
    cr_assert(rumour_of("di", id).culprit_size <= 12);
    expect_text(spell(ok("trace", "'episode': %d", (int)id)), trace);
    tells("cy", "di", "'episode': %d", (int)id);
    expect_text(spell(ok("trace", "'episode': %d", (int)id)), trace);
}

static float strength_of_blame(const char *npc, int64_t id)
{
    struct world *world = world_named("default");
    const struct entity *entity = world_find(world, text_of(npc));
    struct episode episode;
    cr_assert(history_find(&entity->mind->history, (uint64_t)id, &episode));
    struct facet culprit;
    rumour_read_culprit(entity, &episode, world->rules, world->today, &culprit);
    return culprit.candidates[0].strength;
}

Test(packing, a_telling_that_arrives_after_midnight_still_counts_once)
{
    rules_are("'beliefs.fallibility': 0, 'evidence.retelling': 0");
    int64_t id = does("'task': 'steal', 'importance': 0.8, 'witnesses': ['bob', 'cy']");
    tells("bob", "di", "'episode': %d", (int)id);
    tells("cy", "di", "'episode': %d, 't': 10", (int)id);
    advance_to_day(1);
    float before = strength_of_blame("di", id);
    tells("cy", "di", "'episode': %d, 't': 20", (int)id);
    cr_assert(strength_of_blame("di", id) == before);
    tells("cy", "di", "'episode': %d", (int)id);
    cr_assert(strength_of_blame("di", id) > before);
}

Test(packing, a_name_gets_the_lowest_free_number_in_a_table_of_any_size)
{
    enum {
        NAMES = 700
    };
    advance_to(1);
    struct terms *terms = &world_named("default")->terms;
    term_id ids[NAMES];
    name_number numbers[NAMES] = {0};
    bool taken[NAMES + 2] = {true};
    for (int i = 0; i < NAMES; i++)
        ids[i] = terms_borrow(terms, TERM_ID, text_of(path_of("name%d", i).text));
    struct name_table table = {0};
    struct dice dice = {1};
    bool sound = true;
    bool was_indexed = false;
    for (int step = 0; step < 30000; step++) {
        int i = roll(&dice, NAMES);
        bool grows = step / 7500 % 2 == 0;
        sound &= name_table_find(&table, ids[i]) == numbers[i];
        if (!numbers[i] && grows) {
            numbers[i] = (name_number)((bool *)memchr(taken, false, sizeof taken) - taken);
            taken[numbers[i]] = true;
            sound &= name_table_use(&table, terms, ids[i]) == numbers[i];
        } else if (numbers[i] && (!grows || one_in(&dice, 2))) {
            name_table_unuse(&table, terms, numbers[i]);
            taken[numbers[i]] = false;
            numbers[i] = 0;
        }
        was_indexed |= table.index != NULL;
    }
    for (int i = 0; i < NAMES; i++)
        name_table_unuse(&table, terms, numbers[i]);
    cr_assert(sound && was_indexed && table.count == 0);
    terms_return_loans(terms);
}

Test(packing, episodes_of_any_id_and_size_are_found_and_removed)
{
    enum {
        COUNT = 300
    };
    struct episode episodes[COUNT];
    struct pages pages = {0};
    struct dice dice = {1};
    for (int i = 0; i < COUNT; i++) {
        // Each low half comes twice.
        episodes[i] =
            (struct episode){(uint64_t)(i % 2) << 40 | (uint64_t)(1 + i / 2), .count = 1,
                             .importance = roll(&dice, 201) * (MILLION / 200), .level = 1};
        episodes[i].task = 1;
        for (int left = one_in(&dice, 10) ? roll(&dice, 600) : 0; left > 0; left--)
            objects_add(&episodes[i].objects, NULL, (term_id)left * 100, OBJECTS_MAX);
        pages_append(&pages, NULL, &episodes[i]);
    }
    for (int step = 0; step < COUNT; step++) {
        struct episode *wanted = &episodes[step * 7 % COUNT];
        struct page_place place;
        cr_assert(pages_find(&pages, wanted->id, &place));
        struct episode found;
        episode_unpack(pages_at(&pages, place), &found);
        cr_assert(found.id == wanted->id && found.importance == wanted->importance &&
                  found.objects.size == wanted->objects.size &&
                  memcmp(objects_bytes(&found.objects), objects_bytes(&wanted->objects),
                         found.objects.size) == 0);
        pages_remove_at(&pages, NULL, place);
        cr_assert(!pages_find(&pages, wanted->id, &place));
        objects_free(&wanted->objects, NULL);
    }
    cr_assert(pages.count == 0);
    pages_free(&pages, NULL);
}

static double likeness(const struct model *model, const struct model *other, dice_key dice)
{
    double score = dice_roll(dice_with(dice, other->subject.fingerprint)) / 2;
    for (struct facet_cursor at = facet_cursor_in(other); facet_next(&at);) {
        struct facet_cursor own = facet_cursor_in(model);
        score += facet_find_held(&own, at.head.attr, at.head.believed.value);
    }
    return score;
}

Test(packing, the_lookalike_is_the_one_that_comparing_them_all_finds)
{
    struct dice dice = {1};
    for (int i = 0; i < 60; i++) {
        int looks = roll(&dice, 4 * 9 * 40);
        sees("ann", path_of("player%d", i).text, "'attrs': {'a': '%d', 'b': '%d', 'c': '%d'}",
             looks % 4, looks / 4 % 9, looks / 36);
    }
    sees("ann", "ghost", "'attrs': {'a': 'none'}");
    const struct beliefs *beliefs = beliefs_of(world_find(world_named("default"), text_of("ann")));
    struct lookalikes lookalikes = {beliefs};
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *model = model_at(beliefs, i);
        const struct model *closest = NULL;
        for (uint32_t j = 0; j < beliefs->models.count; j++) {
            if (j != i && likeness(model, model_at(beliefs, j), i) >=
                              (closest ? likeness(model, closest, i) : 1))
                closest = model_at(beliefs, j);
        }
        cr_assert(lookalikes_find(&lookalikes, model, (struct lookalike_filter){0}, i) == closest);
    }
    lookalikes_close(&lookalikes);
}

Test(packing, deeds_that_fade_together_leave_the_strongest_residues)
{
    rules_are("'limits.residues': 2");
    static const char *const actors[] = {"cy", "di", "bob", "ed", "bob", "bob"};
    static const double valences[] = {0.5, 0.8, 0.3, 0.4, 0.3, 0.3};
    for (size_t i = 0; i < COUNT_OF(actors); i++)
        ok("do", "'actor': '%s', 'task': 'give', 'valence': %g, 'witnesses': 'ann'", actors[i],
           valences[i]);
    advance_to_day(15);
    expect(ok("opinion", "'npc': 'ann', 'of': 'bob'"), "{'total': 0, 'residue': 0.135}");
    expect(ok("opinion", "'npc': 'ann', 'of': 'di'"), "{'total': 0, 'residue': 0.12}");
    expect(ok("opinion", "'npc': 'ann', 'of': 'cy'"), "{'total': 0, 'residue': 0}");
}
