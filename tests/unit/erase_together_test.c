// Erasures that come together read each mind once, in steps, and miss nothing by that.
#include "store/engine/catch_up.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/erasure/scrub.h"
#include "store/mind/erasure/scrubbing.h"
#include "store/mind/speech/speech.h"
#include "store/world/truth.h"
#include "tests/support/scenario_parts.h"
#include "tests/unit/erasure_fixture.h"

TestSuite(erase_together, .init = erasure_open, .fini = fixture_close);

#define ERASED 6

static struct world *default_world(void)
{
    return store_find(rig.store, text_of("default"))->world;
}

// Words that the scenario uses for tasks, texts, keys, values and lines.
static const char *some_word(struct dice *dice)
{
    const char *stem = PICK(dice, "Task", "task", "слово", "Name", "value", "attr", "line");
    return json_string_value(keep(numbered(dice, stem, 5)));
}

// Half of those who will be erased are known to nobody, and only have names that others use.
static const char *erased_id(int number)
{
    return json_string_value(keep(json_sprintf(number % 2 ? "npc%d" : "ghost%d", number)));
}

static void live(uint64_t seed)
{
    fixture_close(), erasure_open();
    struct scenario scenario = scenario_of(seed, 8);
    scenario_stream(&scenario, game, 900);
}

static void name_at_random(uint64_t seed)
{
    struct dice dice = {seed};
    for (int i = 0; i < ERASED; i++) {
        const char *first = some_word(&dice);
        const char *last = one_in(&dice, 2) ? some_word(&dice) : "Quux";
        ok("entity", "'id': '%s', 'name': '%s %s', 'attrs': {'code': '%s'}", erased_id(i), first,
           last, some_word(&dice));
    }
}

// With nothing in common, or one erasure would change what the next one finds to be theirs.
static void name_apart(void)
{
    for (int i = 0; i < ERASED; i++)
        ok("entity", "'id': 'ghost%d', 'name': 'слово%d Task%d', 'attrs': {'code': 'line%d'}", i, i,
           i, i);
}

Test(erase_together, they_end_as_they_would_one_after_another)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        live(seed), name_apart();
        for (int i = 0; i < ERASED; i++)
            ok("erase", "'id': 'ghost%d'", i);
        struct path in_turn = path_of("%s", digest_of(game, "default"));

        live(seed), name_apart();
        uint32_t passes = default_world()->renewal.number;
        int64_t last = 0;
        for (int i = 0; i < ERASED; i++)
            last = peer_request(game, "erase", parse("{'id': 'ghost%d'}", i));
        expect(peer_await(game, last), "{}");
        cr_assert_eq(default_world()->renewal.number, passes + 1);
        expect_text(digest_of(game, "default"), in_turn.text);
    }
}

// Without the index: every term of the world is searched, and every line and part is rewritten.
static void scrub_everything(struct world *world, struct entity *entity,
                             const struct identifiers *erased)
{
    struct terms *terms = &world->terms;
    struct keymap findings = keymap_of(0);
    struct screen screen = {erased, terms};
    for (term_id id = 1; id < terms->slot_count; id++) {
        for (enum usage usage = 0; terms_get(terms, id) && usage <= USED_AS_TEXT; usage++) {
            if (screen_finds(&screen, id, usage))
                keymap_add(&findings, finding_key(0, id, usage));
        }
    }
    const struct speech *speech = speech_of(entity);
    for (uint32_t i = 0; i < speech->count; i++)
        keymap_add(&findings, finding_key(0, speech->lines[i].saying->id, USED_IN_A_LINE));
    screen.findings = &findings;
    struct scrub scrub = {world,
                          entity,
                          &screen,
                          &(struct scrub_place){0},
                          terms_borrow(terms, TERM_ID, buffer_text(&erased->id)),
                          terms_borrow(terms, TERM_ID, SOMEONE)};
    truth_drop(world, entity, &(struct truth_filter){scrub_drops_name, scrub_drops_value, &screen});
    while (mind_erase_some(&scrub))
        continue;
    keymap_close(&findings);
}

static uint64_t hash_of_scrubbed_copy(struct entity *original, struct erasures *erasures,
                                      bool uses_index)
{
    struct world *world = default_world();
    struct buffer header = {0}, origins = {0}, row = {0};
    row_put_header(world, &header);
    row_put_origins(world, &origins);
    row_put_entity(world, original, &row);
    struct world *scratch = world_new(world->rules, 1);
    cr_assert(row_load_header(scratch, buffer_text(&header)) &&
              row_load_origins(scratch, buffer_text(&origins)));
    struct entity *copy = row_load_entity(scratch, buffer_text(&row));
    while (uses_index && scrubbing_step(scratch, copy, erasures))
        continue;
    for (uint32_t i = 0; !uses_index && i < erasures->count; i++)
        scrub_everything(scratch, copy, erasures->all[i]);
    uint64_t hash = row_hash_entity(scratch, copy);
    world_free(scratch);
    buffer_close(&header), buffer_close(&origins), buffer_close(&row);
    return hash;
}

static int64_t keep_in_memory(void *context, struct world *world, struct entity *entity)
{
    (void)context;
    world_visit(world, entity);
    return 0;
}

static struct erasures *survey_one(struct world *world, const char *id)
{
    struct erasures *erasures = erasures_new();
    erasures_add(erasures, identifiers_new(text_of(id)));
    for (uint32_t i = 0; i < world->entity_count; i++)
        erasures_gather(erasures, world, world->entities[i].entity);
    for (uint32_t i = 0; i < world->entity_count; i++)
        erasures_spare(erasures, world, world->entities[i].entity);
    erasures_end_survey(erasures);
    return erasures;
}

Test(erase_together, the_index_passes_over_nothing_that_a_whole_search_finds)
{
    int changed = 0, unchanged = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        live(seed), name_at_random(seed);
        ok("checkpoint", "");
        struct world *world = default_world();
        struct scan scan = {.reads_minds = true};
        while (scan_step(&scan, world, keep_in_memory, NULL) != SCAN_DONE)
            rig_read(&rig);
        for (int erased = 0; erased < ERASED; erased++) {
            struct erasures *erasures = survey_one(world, erased_id(erased));
            for (uint32_t i = 0; i < world->entity_count; i++) {
                struct entity *entity = world->entities[i].entity;
                struct text id = terms_text(&world->terms, entity->id);
                if (text_equal(id, erasures_id(erasures, 0)))
                    continue;
                uint64_t hash = hash_of_scrubbed_copy(entity, erasures, true);
                cr_assert_eq(hash, hash_of_scrubbed_copy(entity, erasures, false),
                             "seed %d: %s in %.*s", (int)seed, erased_id(erased), TEXT_QUOTE(id));
                ++*(hash == row_hash_entity(world, entity) ? &unchanged : &changed);
            }
            erasures_free(erasures);
        }
    }
    cr_assert(changed > 100 && unchanged > 100, "%d and %d", changed, unchanged);
}

Test(erase_together, addresses_that_end_alike_do_not_concern_one_another)
{
    struct identifiers *all[ERASURES_MAX];
    for (int i = 0; i < ERASURES_MAX; i++) {
        all[i] = identifiers_new(text_of(path_of("shard:player:%d", i).text));
        aliases_add(&all[i]->aliases, text_of(path_of("ann%d@mail.example.org", i).text), false);
    }
    struct erasure_index index = erasure_index_of(all, ERASURES_MAX, false);
    struct erasure_set found = {0};
    erasure_index_find(&index,
                       text_of("Shard Player 255 wrote to bob@mail.example.org, player:3 and "
                               "ANN64@MAIL.EXAMPLE.ORG!"),
                       &found);
    cr_assert_eq(erasure_set_next(&found, 0), 64);
    cr_assert_eq(erasure_set_next(&found, 65), 255);
    erasure_index_close(&index);
    for (int i = 0; i < ERASURES_MAX; i++)
        identifiers_free(all[i]);
}

static void talk_at_length(void)
{
    ok("entity", "'id': 'p1', 'name': 'Zebulon Quux'");
    for (int i = 0; i < 1500; i++) {
        notify(game, "say", "{'npc': 'p1', 'to': 'ann', 'text': 'Sell me %d eggs.'}", i);
        notify(game, "say", "{'npc': 'ann', 'to': 'p1', 'text': 'Here are %d, Zebulon.'}", i);
        notify(game, "say", "{'npc': 'bob', 'to': 'ann', 'text': 'And %d for me.'}", i);
    }
    ok("checkpoint", "");
}

static void erase_until_half_way_through_the_lines(void)
{
    notify(game, "erase", "{'id': 'p1'}");
    peer_flush(game);
    const struct entity *ann = world_find(default_world(), text_of("ann"));
    while (speech_of(ann)->count == 4500)
        cr_assert(rig_step(&rig));
    cr_assert_gt(speech_of(ann)->count, 3000, "it was all done in one step");
}

Test(erase_together, a_mind_that_is_half_scrubbed_is_neither_shown_nor_stored_so)
{
    talk_at_length();
    ok("erase", "'id': 'p1'");
    struct path undisturbed = path_of("%s", digest_of(game, "default"));
    for (int disturbance = 0; disturbance < 3; disturbance++) {
        fixture_close(), erasure_open();
        talk_at_length();
        erase_until_half_way_through_the_lines();
        if (disturbance == 0)
            expect(ok("stats", "'npc': 'ann'"), "{'lines': 3000}");
        else if (disturbance == 1)
            rig_make_all_cold(&rig);
        else
            erasure_crash_after(1);
        ok("erase", "'id': 'p1', 'force': true");
        cr_assert(!files_hold("Zebulon") && !files_hold("eggs"));
        expect_text(digest_of(game, "default"), undisturbed.text);
    }
}

Test(erase_together, hundreds_from_one_connection_share_a_pass_and_do_not_hold_up_its_writes)
{
    int64_t last = 0;
    for (int i = 0; i < ERASURES_MAX; i++)
        notify(game, "entity", "{'id': 'p%d'}", i);
    for (int i = 0; i < ERASURES_MAX; i++)
        last = peer_request(game, "erase", parse("{'id': 'p%d'}", i));
    does("'task': 'bake'");
    cr_assert_eq(store_find(rig.store, text_of("default"))->erasures_purged, 0);
    expect(peer_await(game, last), "{}");
    cr_assert_eq(default_world()->renewal.number, 1);
    expect(ok("stats", ""), "{'npcs': 1}");
}
