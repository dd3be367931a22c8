// What happens in games: deaths, late writes, deeds that are taken back, and ids that are merged.
#include "store/mind/sightings/sightings.h"
#include "tests/unit/data_folder.h"
#include "tests/unit/society.h"

#include <math.h>

TestSuite(happenings, .init = data_folder_open, .fini = fixture_close);

Test(happenings, the_dead_neither_talk_nor_witness_until_they_are_raised)
{
    ok("entity", "'id': 'tom', 'attrs': {'hair': 'red'}");
    ok("do", MURDER ", 'fatal': true, 'witnesses': 'tom', 't': 100");
    expect(ok("describe", "'id': 'tom'"), "{'dead': true}");
    ok("do", "'actor': 'kes', 'task': 'flee', 'witnesses': 'tom'");
    ok("do", "'actor': 'kes', 'task': 'creep', 'witnesses': 'tom', 't': 99");
    expect(talks("tom", "ann"), "{'said': []}");
    expect(tells("kes", "tom", "'episode': 'k'"), "{'said': []}");
    tells("kes", "ann", "'subject': 'x', 'attr': 'a', 'value': 1, 'overheard_by': 'tom'");
    expect(sees("tom", "kes", "'attrs': {'hair': 'grey'}"), "{'noticed': []}");
    expect(ok("see", "'npc': 'tom', 'objects': 'knife'"), "{'noticed': []}");
    expect_text(tasks_of(memory_of("tom")), "creep kill");
    expect(ok("believes", "'npc': 'tom'"), "{'facets': []}");
    ok("entity", "'id': 'tom', 'dead': false");
    cr_assert(said_in(talks("tom", "ann"), "{'from': 'tom'}"));
    expect_error(attempt("do", "'actor': 'kes', 'task': 'kill', 'fatal': true"), "bad_request",
                 "target", "needs");
}

Test(happenings, a_death_is_learnt_only_by_sight_or_news)
{
    ok("entity", "'id': 'tom', 'attrs': {'hair': 'red'}");
    looks("mum", "tom");
    ok("do", MURDER ", 'fatal': true, 'witnesses': 'hanna'");
    tells("hanna", "bob", "'episode': 'k'"), looks("digger", "tom");
    tells("digger", "cy", "'subject': 'tom', 'attr': 'dead'");
    advance_to_day(1000);
    const char *knowers[] = {"kes", "hanna", "bob", "digger", "cy"};
    for (size_t i = 0; i < COUNT_OF(knowers); i++)
        expect(facet_of(knowers[i], "tom", "dead"), "{'value': 'true', 'accurate': true}");
    cr_assert(!facet_of("mum", "tom", "dead"));
    ok("entity", "'id': 'tom', 'dead': false");
    looks("bob", "tom"), tells("tom", "cy", "'subject': 'tom', 'attr': 'hair'");
    ok("do", "'actor': 'tom', 'task': 'wave', 'witnesses': 'digger'");
    for (size_t i = 0; i < COUNT_OF(knowers); i++)
        expect(facet_of(knowers[i], "tom", "dead"), "{'value': '%s'}", i < 2 ? "true" : "false");
}

Test(happenings, an_older_write_fills_gaps_and_overrides_nothing_newer)
{
    ok("entity",
       "'id': 'a', 'name': 'New', 'attrs': {'job': 'cook', 'pets': ['cat']}, 'unset': 'hat', "
       "'groups': [], 'dead': false, 'memory': 2, 't': 200");
    ok("relate", "'npc': 'a', 'other': 'b', 'affinity': 0.5");
    ok("relate", "'npc': 'a', 'other': 'c', 'kind': 'stranger'");
    ok("implant", "'npc': 'a', 'subject': 'b', 'attrs': {'job': 'cook'}");
    rig_make_all_cold(&rig);
    ok("entity",
       "'id': 'a', 'name': 'Old', 'kind': 'man', 'attrs': {'pets': ['dog', 'rat'], 'hat': 'red', "
       "'age': 9}, 'unset': 'job', 'groups': 'g', 'dead': true, 'memory': 3, 'prestige': 1, 't': "
       "100");
    ok("relate", "'npc': 'a', 'other': 'b', 'kind': 'friend', 'affinity': -1, 't': 100");
    ok("relate", "'npc': 'a', 'other': 'c', 'kind': 'friend', 'affinity': 1, 't': 100");
    ok("implant", "'npc': 'a', 'subject': 'b', 'attrs': {'job': 'smith', 'age': 9}, 't': 100");
    ok("do", "'actor': 'b', 'task': 'kill', 'target': 'a', 'fatal': true, 't': 150");
    expect(ok("describe", "'id': 'a'"),
           "{'name': 'New', 'kind': 'man', 'attrs': {'job': 'cook', 'pets': ['cat'], 'hat': "
           "'<absent>', 'age': '9'}, "
           "'groups': [], 'dead': false, 'memory': 2, 'prestige': 1, "
           "'relations': [{'other': 'b', 'kind': 'friend', 'affinity': 0.5}]}");
    expect(ok("believes", "'npc': 'a'"),
           "{'facets': [{'value': '9'}, {'value': 'cook', 'candidates': []}]}");
    ok("entity", "'id': 'a', 'name': 'Same', 't': 200");
    expect(ok("describe", "'id': 'a'"), "{'name': 'Same'}");
}

Test(happenings, recall_filters_and_pages_from_the_latest)
{
    for (int i = 0; i < 5; i++)
        does("'task': 't%d', 'target': 'n%d', 'place': 'p%d', 'key': 'k%d', 't': %d", i, i % 2,
             i / 3, i, i);
    expect_text(tasks_of(recalls("'target': 'n0', 'place': 'p0'")), "t0 t2");
    expect_text(tasks_of(recalls("'key': 'k3'")), "t3");
    expect(recalls("'target': 'p0'"), "{'episodes': [], 'gist': []}");
    json_t *page = recalls("'latest_first': true, 'limit': 3");
    expect_text(tasks_of(page), "t4 t3 t2");
    expect_text(tasks_of(recalls("'latest_first': true, 'after': '%s'", string_at(page, "next"))),
                "t1 t0");
}

Test(happenings, a_deed_is_taken_out_of_every_mind_and_notice)
{
    ok("entity", "'id': 'guard', 'groups': 'g'");
    ok("do", MURDER ", 'fatal': true, 'pinned': true, 'witnesses': 'hanna'");
    ok("announce", "'npc': 'hanna', 'group': 'g', 'episode': 'k', 'until': %d", 99 * DAY);
    rig_make_all_cold(&rig);
    expect(ok("forget", "'episode': 'k'"), "{'forgotten': 3}");
    ok("entity", "'id': 'recruit', 'groups': 'g', 't': %d", DAY);
    ok("sync", ""), data_folder_reopen();
    advance_to_day(98);
    expect(ok("opinions", "'of': 'kes'"), "{'total': 0}");
    expect(ok("stats", ""), "{'episodes': 0, 'facets': 0}");
    expect_error(attempt("forget", "'episode': 'k'"), "not_found", "episode", "nobody remembers");
    expect_error(attempt("forget", "'subject': 'kes'"), "bad_request", "npc", "needs `npc`");
    ok("do", MURDER ", 'witnesses': 'hanna'");
    cr_assert(deed_in("hanna", "k"));
}

Test(happenings, its_steps_go_from_their_witnesses_too)
{
    int64_t plot = begins("'task': 'heist'");
    does("'task': ['heist', 'stab'], 'witnesses': ['bob', 'cy']");
    expect(ok("forget", "'episode': %d", (int)plot), "{'forgotten': 4}");
    expect(memory_of("bob"), "{'episodes': []}");
}

static const char *digest_after_merger(bool is_cold)
{
    ok("entity", "'id': 'fox', 'name': 'Reynard', 'attrs': {'hair': 'red', 'mask': 'russet'}, "
                 "'groups': 'thieves'");
    ok("entity", "'id': 'wren', 'attrs': {'hair': 'brown'}");
    ok("do", "'actor': 'fox', 'task': 'rob', 'importance': 1, 'valence': -1, 'key': 'r', "
             "'witnesses': ['ann', 'bob']");
    ok("do", "'actor': 'fox', 'task': 'sneer', 'valence': -0.5, 'witnesses': 'ann'");
    ok("do", "'actor': 'wren', 'task': 'stab', 'with': 'fox', 'importance': 1, 'valence': -0.5, "
             "'witnesses': 'ann'");
    ok("do", "'actor': 'ann', 'task': 'greet', 'target': 'fox', 'importance': 1, 'key': 'g', "
             "'witnesses': 'fox'");
    tells("fox", "cy", "'episode': 'g'"), tells("fox", "cy", "'episode': 'r', 'blame': 'wren'");
    advance_to_day(20);
    looks("ann", "fox"), looks("ann", "wren"), sees("fox", "ann", "'attrs': {'hat': 'blue'}");
    ok("implant", "'npc': 'ann', 'subject': 'fox', 'attrs': {'identity': 'wren'}");
    ok("implant", "'npc': 'bob', 'subject': 'nan', 'attrs': {'son': 'fox'}");
    relates("bob", "fox", "'kind': 'friend'"), relates("fox", "bob", "'affinity': 0.5");
    if (is_cold)
        rig_make_all_cold(&rig);
    ok("merge", "'id': 'fox', 'into': 'wren'");
    ok("do", "'actor': 'fox', 'task': 'spit', 'valence': -1, 'witnesses': 'bob', 't': %d",
       21 * DAY);
    return digest_of(game, "default");
}

Test(happenings, a_merger_joins_two_ids_in_every_mind)
{
    const char *warm = digest_after_merger(false);
    fixture_close(), data_folder_open();
    expect_text(digest_after_merger(true), warm);
    json_t *opinion = opinion_held("ann", "wren");
    expect(opinion,
           "{'reasons': [{'weight': -1, 'episode': {'actor': 'wren'}}, {'weight': -0.5}]}");
    cr_assert(number_at(opinion, "residue") < 0 && score("ann", "fox") == 0);
    expect(
        ok("believes", "'npc': 'ann'"),
        "{'facets': [{'subject': 'wren', 'attr': 'hair'}, {'subject': 'wren', 'attr': 'mask'}]}");
    expect(facet_of("bob", "nan", "son"), "{'value': 'wren'}");
    expect(ok("describe", "'id': 'bob'"), "{'relations': [{'other': 'wren', 'kind': 'friend'}]}");
    expect(deed_in("cy", "g"), "{'target': 'wren', 'source': 'wren'}");
    expect(ok("recall", "'npc': 'cy', 'key': 'r', 'truth': true"),
           "{'episodes': [{'actor': 'wren', 'true_actor': '<absent>'}]}");
    expect(ok("describe", "'id': 'wren'"),
           "{'name': 'Reynard', 'attrs': {'hair': 'brown', 'mask': 'russet'}, 'groups': "
           "['thieves'], 'relations': [{'other': 'bob'}]}");
    expect_text(tasks_of(memory_of("wren")), "rob stab greet");
    expect(facet_of("wren", "ann", "hat"), "{'value': 'blue'}");
    expect(ok("opinions", "'of': 'x', 'group': 'thieves'"), "{'opinions': [{'npc': 'wren'}]}");
    expect(opinion_held("bob", "fox"), "{'total': 1}");
    expect_error(attempt("merge", "'id': 'fx', 'into': 'wren'"), "unknown_npc", "id", "fx");
    expect_error(attempt("merge", "'id': 'wren', 'into': 'wren'"), "bad_request", "into",
                 "another");
}

Test(happenings, a_new_id_takes_over_a_death_and_a_living_one_does_not)
{
    ok("do", MURDER ", 'fatal': true");
    ok("merge", "'id': 'tom', 'into': 'thomas'");
    expect(ok("describe", "'id': 'thomas'"), "{'dead': true}");
    does("'task': 'respawn'");
    ok("merge", "'id': 'thomas', 'into': 'ann'");
    expect(ok("describe", "'id': 'ann'"), "{'dead': false}");
}

Test(happenings, a_merger_leaves_one_sighting_of_a_thing_in_a_place)
{
    does("'task': 'bake', 'objects': 'bread', 'place': 'shop', 't': 100");
    does("'task': 'bake', 'objects': 'loaf', 'place': 'shop', 't': 400");
    does("'task': 'bake', 'objects': 'bread', 'place': 'inn', 't': 200");
    ok("do", "'actor': 'bob', 'task': 'bake', 'objects': 'bread', 'place': 'shop', 't': 300");
    ok("merge", "'id': 'bob', 'into': 'ann'");
    expect(ok("where", "'npc': 'ann', 'subject': 'bread'"),
           "{'sightings': [{'place': 'shop', 't': 300}, {'place': 'inn', 't': 200}]}");
    ok("merge", "'id': 'loaf', 'into': 'bread'");
    expect(ok("where", "'npc': 'ann', 'for': 'bake'"),
           "{'sightings': [{'place': 'shop', 't': 400}, {'place': 'inn', 't': 200}]}");
    struct world *world = store_find(rig.store, text_of("default"))->world;
    cr_assert_eq(sightings_of(world_find(world, text_of("ann")))->use_count, 1);
}

Test(happenings, a_merger_links_the_deeds_that_one_knew_to_the_amends_that_the_other_did)
{
    for (const char *const *npc = (const char *[]){"a", "b", "a", NULL}; npc[1]; npc++) {
        ok("do",
           "'actor': 'by_%s', 'task': 'rob', 'importance': 0.8, 'valence': -1, 'key': '%s', "
           "'witnesses': '%s'",
           *npc, *npc, *npc);
        ok("do", "'actor': 'by_%s', 'task': 'pay', 'amends': '%s', 'witnesses': '%s'", *npc, *npc,
           npc[1]);
    }
    ok("merge", "'id': 'a', 'into': 'b'");
    expect(ok("opinions", "'npc': 'b'"), "{'opinions': [{'score': %f}, {'score': %f}]}",
           tanh(-0.16), tanh(-0.16));
    expect(ok("recall", "'npc': 'b', 'actor': 'by_a'"),
           "{'episodes': [{'importance': 0.8}, {'importance': 0.8}]}");
}

Test(happenings, erasing_both_ids_leaves_nothing_of_a_merger_that_a_save_still_owes)
{
    for (int order = 0; order < 2; order++) {
        ok("entity", "'id': 'zorro7', 'name': 'Quillon', 'groups': 'g'");
        ok("entity", "'id': 'cold', 'groups': 'g'");
        ok("do", "'actor': 'zorro7', 'task': 'rob', 'valence': -1, 'key': 'r', 'witnesses': 'ann'");
        ok("save", "'name': 'before'");
        rig_make_all_cold(&rig);
        ok("announce", "'npc': 'ann', 'group': 'g', 'episode': 'r', 'until': 999");
        ok("announce", "'npc': 'crier', 'group': 'g', 'subject': 'x', 'attrs': {'foe': 'Quillon'}");
        ok("merge", "'id': 'zorro7', 'into': 'diego8'");
        ok("save", "'name': 'after'");
        ok("erase", "'id': '%s'", order ? "zorro7" : "diego8");
        cr_assert(!file_holds("hearsay.db", order ? "zorro7" : "diego8"));
        ok("erase", "'id': '%s'", order ? "diego8" : "zorro7");
        for (const char *const *word = (const char *[]){"zorro7", "diego8", "Quillon", NULL}; *word;
             word++)
            cr_assert(!file_holds("hearsay.db", *word), "%s", *word);
        ok("load", "'name': 'after'");
        cr_assert(!deed_in("cold", "r"));
        fixture_close(), data_folder_open();
    }
}

Test(happenings, a_world_that_does_not_exist_has_no_deed_to_forget)
{
    expect_error(attempt("forget", "'episode': 'k'"), "not_found", "episode", "nobody remembers");
    expect_error(attempt("forget", "'episode': 1"), "not_found", "episode", "nobody remembers");
}
