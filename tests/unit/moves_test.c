// export, import and retire.
#include "proto/base64.h"
#include "tests/support/scenario.h"
#include "tests/unit/fixture.h"

#include <inttypes.h>
#include <xxhash.h>

MODEL_SUITE(moves);

static json_t *try_move(const char *npc, const char *from, const char *to, const char *more)
{
    json_t *args = parse("{'npc': '%s', 'world': '%s' %s}", npc, to, more);
    json_object_set(args, "mind",
                    at(ok("export", "'npc': '%s', 'world': '%s'", npc, from), "mind"));
    return peer_call(game, "import", args);
}

#define move(...) require_result(try_move(__VA_ARGS__), __FILE__, __LINE__)

static void live(void)
{
    rules_are("'beliefs.fallibility': 0, 'timing.learn': true");
    ok("entity", "'id': 'bob', 'name': 'Robert', 'attrs': {'hair': 'red'}");
    ok("entity", "'id': 'ann', 'name': 'Annie', 'attrs': {'job': 'baker'}");
    ok("relate", "'npc': 'ann', 'other': 'bob', 'kind': 'friend', 'affinity': 0.5");
    for (int day = 0; day <= 9; day++)
        does("'task': ['bake', 'knead'], 'objects': 'bowl', 'place': 'bakery', 't': %d, 'end': %d",
             day * DAY + 6 * HOUR, day * DAY + 8 * HOUR);
    ok("do",
       "'actor': 'bob', 'task': ['rob', 'grab'], 'witnesses': ['cat', 'dan'], 'key': 'theft', "
       "'importance': 0.9, 'valence': -1, 'data': {'gold': 3}");
    tells("cat", "ann", "'episode': 'theft'");
    sees("ann", "bob", "'place': 'inn'");
    begins("'task': 'sleep', 't': %d", 10 * DAY + HOUR);
}

// An answer without its episodes' ids, and with its times moved.
static json_t *shifted(json_t *value, int64_t ticks)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        shifted(json_array_get(value, i), ticks);
    json_object_del(value, "id"), json_object_del(value, "parent");
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each)) {
        const char *key = json_object_iter_key(each);
        json_t *member = shifted(json_object_iter_value(each), ticks);
        if (strcmp(key, "t") == 0 || strcmp(key, "start") == 0 || strcmp(key, "end") == 0 ||
            strcmp(key, "heard_at") == 0)
            json_integer_set(member, json_integer_value(member) + ticks);
    }
    return value;
}

Test(moves, a_moved_mind_gives_the_same_answers_whatever_the_clock)
{
    static const char *const questions[][2] = {
        {"recall", "'when': 'yesterday'"}, {"believes", "'subject': 'bob'"},
        {"opinion", "'of': 'bob'"},        {"where", "'subject': 'bob'"},
        {"where", "'subject': 'bowl'"},    {"associate", "'bag': 'usual', 'task': 'bake'"},
        {"concepts", "'truth': false"}};
    live();
    for (int64_t days = -7; days <= 700; days += 707) {
        const char *world = days < 0 ? "earlier" : "later";
        ok("configure", "'world': '%s', 'rules': {'timing.learn': true}", world);
        ok("advance", "'world': '%s', 't': %" PRId64, world, (10 + days) * DAY + HOUR);
        move("ann", "default", world, "");
        for (size_t i = 0; i < COUNT_OF(questions); i++) {
            json_t *before = ok(questions[i][0], "'npc': 'ann', %s", questions[i][1]);
            json_t *after =
                ok(questions[i][0], "'npc': 'ann', 'world': '%s', %s", world, questions[i][1]);
            expect_text(spell(shifted(after, 0)), spell(shifted(before, days * DAY)));
        }
        expect(ok("describe", "'id': 'ann', 'world': '%s'", world),
               "{'attrs': {'job': 'baker'}, 'relations': [{'other': 'bob'}]}");
        expect(ok("describe", "'id': 'bob', 'world': '%s'", world),
               "{'name': 'Robert', 'attrs': {'hair': '<absent>'}}");
        expect(ok("npcs", "'world': '%s'", world), "{'npcs': [{'id': 'ann'}]}");
    }
    cr_assert(integer_at(ok("recall", "'npc': 'ann', 'world': 'earlier'"), "episodes.0.start") < 0);
}

Test(moves, it_can_begin_a_task_at_an_earlier_hour)
{
    begins("'task': 'drink', 't': %d", 20 * HOUR);
    ok("advance", "'world': 'b', 't': %d", 8 * HOUR);
    move("ann", "default", "b", "");
    begins("'task': 'arrive', 'world': 'b'");
    // Times move only by whole days, so the drink keeps its hour, and the move has ended it.
    expect(recalls("'world': 'b'"),
           "{'episodes': [{'task': ['arrive'], 'start': %d, 'end': null}, "
           "{'task': ['drink'], 'start': %d, 'end': %d}]}",
           8 * HOUR, 20 * HOUR, 20 * HOUR);
}

Test(moves, witnesses_share_a_deed_by_any_road_and_at_home_again)
{
    live();
    does("'task': 'other', 'world': 'b'");
    move("cat", "default", "b", "");
    does("'task': 'more', 'world': 'b'");
    move("dan", "default", "c", ""), move("dan", "c", "b", ""), move("bob", "default", "b", "");
    int64_t id = integer_at(ok("recall", "'npc': 'cat', 'world': 'b'"), "episodes.0.id");
    expect(ok("recall", "'npc': 'dan', 'world': 'b'"), "{'episodes': [{'id': %" PRId64 "}]}", id);
    expect(ok("why", "'npc': 'bob', 'world': 'b', 'episode': %" PRId64, id),
           "{'reasons': ['rob']}");
    expect(ok("trace", "'world': 'b', 'episode': %" PRId64, id), "{'total': 3}");
    cr_assert(id < ((int64_t)1 << 53) && id != does("'task': 'last', 'world': 'b'"));

    move("dan", "b", "default", ", 'replace': true");
    expect(at(memory_of("dan"), "episodes.0.id"), "%s",
           spell(at(memory_of("cat"), "episodes.0.id")));
}

Test(moves, ids_of_an_abandoned_timeline_are_not_taken_for_new_deeds)
{
    ok("save", "'name': 's'");
    int64_t id = does("'task': 'old'");
    move("ann", "default", "b", "");
    ok("load", "'name': 's'");
    expect(ok("do", "'actor': 'bob', 'task': 'new'"), "{'id': %" PRId64 "}", id);
    move("ann", "b", "default", "");
    cr_assert(integer_at(memory_of("ann"), "episodes.0.id") != id);
}

Test(moves, a_copy_under_another_id_is_another_person)
{
    ok("do", "'actor': 'bob', 'task': 'greet', 'target': 'ann', 'with': 'ann', 'witnesses': 'ann'");
    int64_t id = does("'task': 'wave'");
    move("ann", "default", "default", ", 'npc': 'twin'");
    json_t *memory = memory_of("twin");
    expect(memory,
           "{'episodes': [{'id': 1, 'target': 'twin', 'with': ['twin']}, {'actor': 'twin'}]}");
    cr_assert(integer_at(memory, "episodes.1.id") != id);
    expect_error(try_move("ann", "default", "b", ", 'npc': 'bob'"), "conflict", "npc",
                 "somebody else");
}

Test(moves, a_refused_import_changes_nothing)
{
    live();
    does("'task': 'a', 'world': 'b'");
    ok("configure", "'world': 'small', 'rules': {'limits.episodes': 2}");
    ok("configure", "'world': 'odd', 'rules': {'calendar.day_length': 24000}");
    const char *digest = digest_of(game, "b");
    expect_error(try_move("ann", "default", "b", ""), "conflict", "npc", "`replace`");
    expect_error(try_move("ann", "default", "small", ""), "too_large", "mind", "limits.episodes");
    expect_error(try_move("ann", "default", "odd", ""), "conflict", "mind", "calendar.day_length");
    const char *mind = string_at(ok("export", "'npc': 'cat'"), "mind");
    expect_error(attempt("import", "'npc': 'cat', 'world': 'b', 'mind': '%.100s'", mind),
                 "bad_request", "mind", "cut short");
    expect_error(attempt("import", "'npc': 'cat', 'world': 'b', 'mind': 'hello!'"), "bad_request",
                 "mind", "not what `export` gives");
    expect_text(digest_of(game, "b"), digest);
}

static json_t *import_bytes(const char *bytes, size_t size)
{
    msgpack_packer *packer = &game->out.packer;
    pack_array(&game->out, 4), pack_int(&game->out, 0), pack_int(&game->out, ++game->last_id);
    pack_string(&game->out, "import");
    struct pack_map args = pack_map(&game->out);
    pack_string(pack_key(&args, "npc"), "cat"), pack_string(pack_key(&args, "world"), "b");
    pack_bool(pack_key(&args, "replace"), true);
    pack_key(&args, "mind"), msgpack_pack_bin_with_body(packer, bytes, size);
    return peer_await(game, game->last_id);
}

static void forge_checksum(char *bytes, size_t size)
{
    XXH64_canonicalFromHash((XXH64_canonical_t *)(bytes + size - 8), XXH3_64bits(bytes, size - 8));
}

Test(moves, a_forged_mind_with_a_good_checksum_is_refused_or_safe)
{
    live();
    char bytes[4096];
    size_t size = base64_decode(text_of(string_at(ok("export", "'npc': 'cat'"), "mind")), bytes);
    require_result(import_bytes(bytes, size), __FILE__, __LINE__);
    int refused = 0;
    for (size_t bit = 0; bit < 8 * (size - 8); bit += 3) {
        const char *digest = digest_of(game, "b");
        bytes[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
        forge_checksum(bytes, size);
        if (at(import_bytes(bytes, size), "error")) {
            refused++;
            expect_text(digest_of(game, "b"), digest);
        }
        ok("recall", "'npc': 'cat', 'world': 'b', 'truth': true");
        bytes[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
    }
    cr_assert(refused > (int)size);
}

// Spells an id of three letters as empty, in as many bytes: a size of 0 can be padded.
static void blank_id(char *bytes, size_t size, const char *id)
{
    const char spelt[] = {1, 3, id[0], id[1], id[2]};
    const uint8_t blank[] = {1, 0x80, 0x80, 0x80, 0};
    char *found = bytes + size - sizeof spelt; // from the end, as the heading also lists ids
    while (found > bytes && memcmp(found, spelt, sizeof spelt) != 0)
        found--;
    cr_assert(found > bytes, "%s", id);
    memcpy(found, blank, sizeof blank);
    forge_checksum(bytes, size);
}

Test(moves, a_forged_mind_may_have_someone_only_where_an_erasure_would)
{
    ok("do", "'actor': 'bob', 'seen_as': 'dan', 'task': 'rob', 'objects': 'cup', 'place': 'inn', "
             "'target': 'fay', 'witnesses': 'eve', 'importance': 0.9, 't': 0");
    const char *mind = string_at(ok("export", "'npc': 'eve'"), "mind");
    const char *ids[] = {"bob", "dan", "cup", "inn", "fay"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        char bytes[4096];
        size_t size = base64_decode(text_of(mind), bytes);
        blank_id(bytes, size, ids[i]);
        bool is_target = strcmp(ids[i], "fay") == 0;
        cr_expect((at(import_bytes(bytes, size), "error") == NULL) == is_target, "%s", ids[i]);
    }
}

Test(moves, any_mind_survives_a_move_to_day_0_and_lives_on)
{
    struct scenario scenario = scenario_of(3, 8);
    scenario_stream(&scenario, game, 1200);
    ok("configure", "'world': 'b', 'rules': {'timing.learn': true}");
    json_t *npcs = at(ok("npcs", ""), "npcs");
    cr_assert(json_array_size(npcs) >= 8);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        const char *npc = string_at(json_array_get(npcs, i), "id");
        json_t *before = ok("stats", "'npc': '%s'", npc);
        expect(move(npc, "default", "b", ""), "{'episodes': %s, 'facets': %s}",
               spell(at(before, "episodes")), spell(at(before, "facets")));
        ok("converse", "'npc': '%s', 'other': 'host', 'world': 'b'", npc);
    }
    ok("advance", "'world': 'b', 't': %d", 20 * DAY);
    const char *digest = digest_of(game, "b");
    ok("save", "'name': 's', 'world': 'b'"), ok("load", "'name': 's', 'world': 'b'");
    expect_text(digest_of(game, "b"), digest);
}

Test(moves, a_retired_npc_is_still_remembered)
{
    live();
    ok("retire", "'npc': 'bob'");
    expect(memory_of("bob"), "{'episodes': [], 'gist': []}");
    expect(memory_of("cat"), "{'episodes': [{'actor': 'bob'}]}");
    expect(ok("describe", "'id': 'bob'"), "{'name': 'Robert'}");
    expect(ok("npcs", "'match': 'bob'"), "{'npcs': []}");
    expect_error(attempt("retire", "'npc': 'bbo'"), "unknown_npc", "npc", "bbo");
}
