// Groups: who is in them, what they are told, how they mingle, and what they think.
#include "store/engine/catch_up.h"
#include "store/engine/most_told.h"
#include "tests/unit/data_folder.h"
#include "tests/unit/society.h"

#include <math.h>

TestSuite(groups, .init = data_folder_open, .fini = fixture_close);

static struct world *default_world(void)
{
    return store_find(rig.store, text_of("default"))->world;
}

static void fill(const char *group, int count)
{
    for (int i = 0; i < count; i++)
        notify(game, "entity", "{'id': '%s%d', 'groups': '%s', 'attrs': {'hair': 'hue%d'}}", group,
               i, group, i % 7);
    ok("sync", "");
}

static int64_t members_of(const char *group)
{
    return integer_at(ok("opinions", "'of': 'nobody', 'group': '%s'", group), "total");
}

Test(groups, a_list_replaces_the_last_and_has_its_caps)
{
    rules_are("'limits': {'groups': 2, 'members': 1}");
    ok("entity", "'id': 'ann', 'groups': ['a', 'a']");
    expect(ok("describe", "'id': 'ann'"), "{'groups': ['a']}");
    ok("entity", "'id': 'ann', 'groups': ['b', 'c']"), ok("entity", "'id': 'ann', 'name': 'Ann'");
    cr_assert(members_of("a") == 0 && members_of("b") == 1);
    expect_error(attempt("entity", "'id': 'bo', 'groups': 'b'"), "too_large", "groups",
                 "limits.members");
    expect_error(attempt("entity", "'id': 'bo', 'groups': [1, 2, 3]"), "too_large", "groups",
                 "limits.groups");
    expect_error(attempt("mingle", "'group': 'B'"), "not_found", "group", "\"B\"");
    expect(ok("npcs", ""), "{'npcs': [{'id': 'ann'}]}");
    expect(ok("stats", ""), "{'npcs': 1}");
}

Test(groups, members_and_timely_newcomers_hear_an_announcement)
{
    fill("g", 3);
    ok("entity", "'id': 'g2', 'dead': true");
    ok("do", MURDER ", 'witnesses': 'hanna'");
    expect(ok("announce", "'npc': 'hanna', 'group': 'g', 'episode': 'k', 'until': %d", 2 * DAY),
           "{'members': 3}");
    ok("entity", "'id': 'g1', 'groups': []");
    ok("entity", "'id': 'early', 'groups': 'g', 't': %d", DAY);
    ok("entity", "'id': 'late', 'groups': 'g', 't': %d", 2 * DAY);
    expect(ok("trace", "'episode': 'k'"),
           "{'holders': [{'npc': 'g0', 'source': 'hanna', 'type': 'statement', 'hops': 1}, {'npc': "
           "'g1'}, "
           "{'npc': 'hanna'}, {'npc': 'kes'}, {'npc': 'early', 't': %d}]}",
           DAY);
    ok("announce", "'npc': 'crier', 'group': 'g', 'subject': 'gate', 'attrs': {'state': 'shut'}");
    expect(facet_of("late", "gate", "state"), "{'evidence': [{'source': 'crier', 'type': 'lie'}]}");
}

Test(groups, a_notice_is_replaced_ended_and_capped)
{
#define NOTICE "'npc': 'crier', 'group': 'g', 'subject': 'gate', 'attrs': "
    rules_are("'limits.notices': 1");
    ok("announce", NOTICE "{'state': 'shut'}, 'until': 99");
    ok("announce", NOTICE "{'state': 'open'}, 'until': 99");
    expect_error(attempt("announce", NOTICE "{'toll': 1}, 'until': 99"), "too_large", "until",
                 "limits.notices");
    ok("entity", "'id': 'ann', 'groups': 'g'");
    expect(facet_of("ann", "gate", "state"), "{'value': 'open', 'candidates': []}");
    ok("announce", NOTICE "{'state': 'open'}");
    ok("entity", "'id': 'bob', 'groups': 'g'");
    cr_assert(!facet_of("bob", "gate", "state"));
}

static const char *digest_after_announcements(bool is_cold)
{
    fill("g", 300);
    ok("do", MURDER ", 'witnesses': 'hanna'");
    for (int day = 0; day < 4; day++) {
        if (is_cold)
            rig_make_all_cold(&rig);
        uint64_t misses = rig.store->cache.counts.misses;
        rules_are("'evidence.statement': %d", 2 + day);
        ok("announce", "'npc': 'hanna', 'group': 'g', 'episode': 'k', 't': %d", day * 9 * DAY);
        ok("announce", "'npc': 'kes', 'group': 'g', 'subject': 'x', 'attrs': {'day': %d}", day);
        rig_work(&rig);
        cr_assert(!is_cold || (default_world()->whole_count < 5 &&
                               rig.store->cache.counts.misses < misses + 5));
    }
    if (is_cold)
        ok("checkpoint", ""), data_folder_reopen();
    expect(ok("trace", "'episode': 'k'"), "{'total': 302}");
    return digest_of(game, "default");
}

Test(groups, an_announcement_wakes_no_cold_mind_and_reaches_it_as_if_it_had)
{
    const char *warm = digest_after_announcements(false);
    fixture_close(), data_folder_open();
    expect_text(digest_after_announcements(true), warm);
}

Test(groups, announcements_do_not_pile_up_for_a_mind_that_stays_cold)
{
    fill("g", 1), fill("other", 1);
    rig_make_all_cold(&rig);
    for (int i = 0; i < 2 * BROADCASTS_MANY + 9; i++) {
        ok("announce", NOTICE "{'state': %d}", i % 2);
        cr_assert_leq(default_world()->broadcasts.count, 2 * BROADCASTS_MANY);
    }
    cr_assert(facet_of("g0", "gate", "state") && !facet_of("other0", "gate", "state"));
}

Test(groups, passing_over_the_announcements_of_other_groups_is_work_too)
{
    fill("g", 1), fill("other", 1);
    rig_make_all_cold(&rig);
    for (int i = 0; i < 300; i++)
        ok("announce", NOTICE "{'state': %d}", i % 2);
    struct world *world = default_world();
    term_id id = terms_intern(&world->terms, TERM_ID, text_of("other0"));
    struct entity *outsider = cold_look_up(world, id, true);
    terms_release(&world->terms, id);
    int steps = 1;
    while (!world_wake(world, outsider, &(int64_t){100}))
        steps++;
    cr_assert_geq(steps, 3);
}

Test(groups, a_subscriber_hears_of_an_announcement)
{
    fill("g", 2);
    ok("subscribe", "'npc': 'g1'");
    ok("announce", NOTICE "{'state': 'shut'}");
    rig_work(&rig), ok("sync", "");
    expect(game->notifications, "[{'npc': 'g1', 'subject': 'gate', 'value': 'shut'}]");
}

Test(groups, mingling_gives_each_about_one_conversation_mostly_with_those_who_are_close)
{
    fill("g", 101);
    ok("entity", "'id': 'ghost', 'groups': 'g', 'dead': true");
    for (int i = 0; i < 100; i++)
        ok("relate", "'npc': 'g%d', 'other': 'g%d', 'kind': 'partner'", i, i ^ 1);
    size_t journalled = stored_world_journal_bytes(stored_world_of(default_world()));
    expect(ok("mingle", "'group': 'g'"), "{'members': 102}");
    cr_assert_lt(stored_world_journal_bytes(stored_world_of(default_world())), journalled + 60);
    int with_partner = 0;
    size_t met = 0;
    for (int i = 0; i <= 100; i++) {
        json_t *facets = at(ok("believes", "'npc': 'g%d'", i), "facets");
        cr_assert_geq(json_array_size(facets), 1);
        met += json_array_size(facets);
        with_partner += strcmp(string_at(facets, "0.subject"), path_of("g%d", i ^ 1).text) == 0;
    }
    cr_assert(met <= 104 && with_partner > 35, "%zu, %d", met, with_partner);
    expect(ok("believes", "'npc': 'ghost'"), "{'facets': []}");
    expect(ok("mingle", "'npcs': ['a', 'b', 'a']"), "{'members': 2}");
}

Test(groups, a_crowd_larger_than_the_cache_mingles_to_the_same_end_and_again_in_a_replay)
{
    const char *digests[2];
    for (int is_capped = 0; is_capped < 2; is_capped++) {
        fill("g", 1500);
        if (is_capped)
            rig_cap_memory(&rig, 300 << 10);
        for (int round = 0; round < 3; round++)
            notify(game, "mingle", "{'group': 'g', 't': %d}", round * DAY);
        digests[is_capped] = digest_of(game, "default");
        cr_assert(!is_capped || rig.store->cache.counts.misses > 1000);
        ok("sync", ""), data_folder_reopen();
        expect_text(digest_of(game, "default"), digests[0]);
        fixture_close(), data_folder_open();
    }
    expect_text(digests[1], digests[0]);
}

Test(groups, opinions_come_lowest_first_in_pages)
{
    fill("g", 4);
    ok("entity", "'id': 'g3', 'dead': true");
    ok("do", MURDER ", 'witnesses': ['hanna', 'g1']");
    tells("hanna", "g2", "'episode': 'k'");
    for (int is_cold = 0; is_cold < 2; is_cold++) {
        json_t *page = ok("opinions", "'of': 'kes', 'group': 'g', 'limit': 2");
        expect(page,
               "{'opinions': [{'npc': 'g1', 'score': %f}, {'npc': 'g2'}], 'total': 3, 'mean': %f}",
               tanh(-1), (tanh(-1) + tanh(-0.4)) / 3);
        expect(ok("opinions", "'of': 'kes', 'group': 'g', 'after': '%s'", string_at(page, "next")),
               "{'opinions': [{'npc': 'g0', 'score': 0}], 'total': 3, 'next': null}");
        rig_make_all_cold(&rig);
        expect(ok("opinions", "'of': 'kes'"),
               "{'opinions': [{'npc': 'g1'}, {'npc': 'hanna'}, {'npc': 'g2'}]}");
        expect(ok("opinions", "'of': 'kes', 'npcs': ['new', 'g2', 'g2']"),
               "{'opinions': [{'npc': 'g2'}, {'npc': 'new', 'score': 0}]}");
        expect(ok("opinions", "'npc': 'g2'"),
               "{'opinions': [{'npc': 'g2', 'of': 'kes'}], 'total': 1}");
        rig_make_all_cold(&rig);
    }
    expect_error(attempt("opinions", "'group': 'g'"), "bad_request", "of", "needs `of`");
    expect_error(attempt("opinions", "'of': 'kes', 'after': '1:x1:a'"), "bad_request", "after",
                 "next");
}

Test(groups, rumours_list_what_is_most_told)
{
    fill("g", 3);
    ok("do", MURDER ", 'witnesses': 'hanna'");
    ok("do", "'actor': 'ann', 'task': 'yawn', 'witnesses': ['g0', 'g1']");
    ok("announce", "'npc': 'kes', 'group': 'g', 'episode': 'k', 'blame': 'ulf'");
    tells("g0", "ann", "'subject': 'g0', 'attr': 'hair', 't': %d", 5 * DAY);
    expect(ok("rumours", ""), "{'rumours': [{'subject': 'g0', 'attr': 'hair', 'value': 'hue0', "
                              "'holders': 1, 'recent': 1}, "
                              "{'episode': 1, 'key': 'k', 'actor': 'ulf', 'task': ['kill'], "
                              "'holders': 5, 'recent': 0}]}");
    rig_make_all_cold(&rig);
    expect(ok("rumours", "'group': 'g'"), "{'rumours': [{'key': 'k', 'holders': 3}]}");
    expect(ok("rumours", "'about': 'tom'"), "{'rumours': [{'key': 'k', 'holders': 5}]}");
    expect(ok("rumours", "'about': 'nobody'"), "{'rumours': []}");
}

Test(groups, rumours_find_what_words_describe_though_it_is_untold)
{
    ok("entity", "'id': 'kes', 'attrs': {'hair': 'red'}");
    ok("do", "'actor': 'kes', 'task': 'steal', 'objects': 'cake', 'key': 'the'");
    ok("do", "'actor': 'kes', 'task': 'steal', 'objects': 'purse', 'witnesses': 'ann'");
    looks("ann", "kes");
    rig_make_all_cold(&rig);
    expect(ok("rumours", "'match': 'the theft'"), "{'rumours': [{'episode': 2}, {'episode': 1}]}");
    expect(ok("rumours", "'match': 'the stolen purse'"),
           "{'rumours': [{'episode': 2, 'knower': 'ann', 'blamers': 2}]}");
    expect(ok("rumours", "'match': 'the'"), "{'rumours': [{'episode': 1}]}");
    expect(ok("rumours", "'match': '2'"), "{'rumours': [{'episode': 2}]}");
    expect(ok("rumours", "'match': 'kes', 'kind': 'belief'"), "{'rumours': [{'value': 'red'}]}");
    expect(recalls("'episode': 2, 'words': true"), "{'episodes': [{'words': 'stole a purse'}]}");
    expect(recalls("'episode': 1"), "{'episodes': []}");
}

Test(groups, are_listed_with_the_notices_that_still_stand)
{
    fill("g", 3);
    ok("do", MURDER ", 'witnesses': 'hanna'");
    ok("announce", "'npc': 'kes', 'group': 'g', 'episode': 'k', 'blame': 'ulf', 'until': %d", DAY);
    ok("announce", "'npc': 'hanna', 'group': 'empty', 'episode': 'k', 'until': %d", 3 * DAY);
    rig_make_all_cold(&rig);
    expect(ok("groups", "'limit': 1"),
           "{'groups': [{'name': 'empty', 'members': 0, 'notices': 1}], 'next': 'empty'}");
    rig_make_all_cold(&rig);
    expect(ok("notices", "'group': 'g', 'words': true"),
           "{'notices': [{'npc': 'kes', 'lie': true, "
           "'episodes': [{'actor': 'ulf', 'true_actor': 'kes', 'words': 'killed Tom'}]}]}");
    advance_to_day(2);
    expect(ok("groups", "'after': 'empty'"),
           "{'groups': [{'name': 'g', 'members': 3, 'notices': 0}], 'next': null}");
    expect(ok("notices", "'group': 'g'"), "{'notices': []}");
}

Test(groups, npcs_lists_people_first_a_page_at_a_time)
{
    ok("entity", "'id': 'a', 'kind': 'Water Mill', 'groups': 'g'");
    ok("entity", "'id': 'b', 'dead': true, 'groups': 'g'");
    ok("entity", "'id': 'c', 'name': 'Émile Roux', 'kind': 'guard'");
    rig_make_all_cold(&rig);
    json_t *page = ok("npcs", "'people_first': true, 'limit': 2");
    expect(page, "{'npcs': [{'id': 'c'}, {'id': 'b', 'dead': true}]}");
    expect(ok("npcs", "'people_first': true, 'after': '%s'", string_at(page, "next")),
           "{'npcs': [{'id': 'a', 'inanimate': true}], 'next': null}");
    expect(ok("npcs", "'match': 'ROUX emi'"), "{'npcs': [{'id': 'c'}]}");
    expect(ok("npcs", "'group': 'g', 'dead': false"), "{'npcs': [{'id': 'a'}]}");
}

Test(groups, a_traces_past_agrees_with_what_was_believed_at_each_hour)
{
    static const char *const values[] = {"red", "grey", "gold"};
    enum {
        HEARERS = 30,
        HOURS = 8
    };
    const char *believed[HEARERS][HOURS];
    rules_are("'beliefs': {'fallibility': 0}");
    for (int hour = 0; hour < HOURS; hour++) {
        for (int i = 0; i < HEARERS; i++) {
            char hearer[8];
            snprintf(hearer, sizeof hearer, "h%d", i);
            ok("tell",
               "'npc': 't%d', 'to': '%s', 'subject': 'kes', 'attr': 'hair', 'value': '%s', 't': %d",
               hour, hearer, values[dice_with(dice_with(7, (uint64_t)i), (uint64_t)hour) % 3],
               hour * DAY / 2);
            believed[i][hour] = string_at(facet_of(hearer, "kes", "hair"), "value");
        }
    }
    json_t *holders = at(ok("trace", "'subject': 'kes', 'attr': 'hair', 'past': true"), "holders");
    int sure = 0;
    for (size_t row = 0; row < json_array_size(holders); row++) {
        json_t *holder = json_array_get(holders, row);
        const char **own = believed[strtol(string_at(holder, "npc") + 1, NULL, 10)];
        for (int hour = 0; json_object_get(holder, "from") && hour < HOURS; hour++) {
            int64_t t = hour * DAY / 2;
            if (t < integer_at(holder, "from") ||
                (json_object_get(holder, "until") && t >= integer_at(holder, "until")))
                continue;
            cr_assert_str_eq(string_at(holder, "value"), own[hour]);
            sure++;
        }
    }
    cr_assert_gt(sure, HEARERS * HOURS / 2);
}

Test(groups, rumours_are_the_same_when_they_do_not_fit_in_one_reading)
{
    fill("g", 200);
    for (int round = 0; round < 6; round++)
        ok("mingle", "'group': 'g'");
    json_t *whole = at(ok("rumours", "'limit': 30"), "rumours");
    struct most_told told;
    most_told_init(&told, (struct text){0}, 30, 20);
    while (most_told_step(&told, default_world()) != SCAN_DONE)
        cr_assert_lt(told.places.count, 400);
    cr_assert_lt(told.share_count, (uint64_t)1 << 29);
    const struct ranked_point *found = shortlist_finish(&told.found);
    for (size_t i = 0; i < 30; i++)
        expect(json_array_get(whole, i), "{'subject': '%.*s', 'holders': %u}",
               TEXT_QUOTE(terms_text(found[i].terms, found[i].point.subject)),
               found[i].point.holders);
    most_told_close(&told, default_world());
}

Test(groups, membership_follows_a_move_a_load_and_an_erasure)
{
    ok("entity", "'id': 'p1', 'name': 'Quillon', 'groups': ['g', 'Band of Quillon']");
    ok("entity", "'id': 'ann', 'groups': ['g', 'Band of Quillon']");
    ok("announce", "'npc': 'crier', 'group': 'g', 'subject': 'p1', 'attrs': {'bounty': 'Quillon "
                   "9'}, 'until': 999");
    json_t *mind = at(ok("export", "'npc': 'ann'"), "mind");
    ok("save", "'name': 's'");
    ok("erase", "'id': 'p1'"), ok("load", "'name': 's'"), ok("checkpoint", "");
    cr_assert(!file_holds("hearsay.db", "Quillon") && members_of("g") == 1);
    expect(ok("describe", "'id': 'ann'"), "{'groups': ['g']}");
    ok("announce", NOTICE "{'state': 'shut'}, 'until': 99, 'world': 'abroad'");
    ok("hello", "'world': 'abroad'");
    ok("import", "'npc': 'ann', 'mind': %s", spell(mind));
    cr_assert(members_of("g") == 1 && facet_of("ann", "gate", "state"));
}

Test(groups, a_rumour_reads_the_same_whoever_is_read_first)
{
    ok("do", MURDER ", 'witnesses': 'hanna'");
    json_t *mind = at(ok("export", "'npc': 'hanna'"), "mind");
    ok("merge", "'id': 'tom', 'into': 'abe'");
    ok("import", "'npc': 'twin', 'mind': %s", spell(mind));
    expect(deed_in("twin", "k"), "{'target': 'tom'}");
    const char *holders[] = {"twin", "hanna"};
    for (int first = 0; first < 2; first++) {
        rig_make_all_cold(&rig);
        memory_of(holders[first]), memory_of(holders[!first]);
        expect(ok("rumours", ""), "{'rumours': [{'target': 'abe', 'holders': 3}]}");
    }
}

Test(groups, a_cache_with_no_room_holds_the_speaker_while_the_roster_is_read, .timeout = 10)
{
    fill("g", 2);
    rig_make_all_cold(&rig);
    ok("do", "'actor': 'hanna', 'task': 'wake', 'key': 'k'");
    rig.store->cache.max_bytes = 0;
    expect(ok("announce", "'npc': 'hanna', 'group': 'g', 'episode': 'k'"), "{'members': 2}");
}

Test(groups, an_announcement_does_not_give_a_retired_member_a_mind_again)
{
    fill("g", 2);
    ok("retire", "'npc': 'g0'");
    ok("announce", NOTICE "{'state': 'shut'}");
    cr_assert(facet_of("g1", "gate", "state") && !facet_of("g0", "gate", "state"));
    expect(ok("stats", ""), "{'npcs': 2, 'facets': 1}");
}

Test(groups, mobs_that_come_and_go_do_not_fill_their_group)
{
    rules_are("'limits.members': 3");
    fill("g", 1);
    for (int i = 0; i < 10; i++) {
        ok("entity", "'id': 'mob%d', 'groups': ['g', 'mobs'], 'kind': 'wolf'", i);
        if (i % 2)
            ok("do", "'actor': 'g0', 'task': 'slay', 'target': 'mob%d', 'fatal': true", i);
        if (i % 3)
            rig_make_all_cold(&rig);
        ok("retire", "'npc': 'mob%d'", i);
    }
    expect(ok("groups", ""), "{'groups': [{'name': 'g', 'members': 1}, {'members': 0}]}");
    advance_to(1000);
    ok("entity", "'id': 'mob1', 'groups': 'mobs', 't': 900");
    ok("retire", "'npc': 'mob1'");
    ok("entity", "'id': 'mob1', 'groups': 'mobs', 't': 999"); // from a server that lags
    expect(ok("npcs", "'group': 'mobs'"), "{'npcs': [{'id': 'mob1'}]}");
    expect(ok("describe", "'id': 'mob9'"), "{'kind': 'wolf', 'dead': true, 'groups': []}");
}
