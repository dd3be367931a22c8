// Many worlds over one rules file: what they share, and how a new file reaches them.
#include "server/service/rollout.h"
#include "tests/unit/data_folder.h"

TestSuite(shared_rules, .init = data_folder_open, .fini = fixture_close);

Test(shared_rules, equal_ones_are_shared_after_a_restart_too_and_others_count_as_memory)
{
    for (int i = 0; i < 8; i++)
        ok("configure", "'world': 'w%d', 'rules': {'seed': %s}", i, i % 2 ? "7" : "7.0");
    size_t one = rig.store->rule_bytes;
    cr_assert(one > sizeof(struct rules) && one < 3 * sizeof(struct rules));
    ok("checkpoint", "");
    data_folder_reopen();
    cr_assert_eq(rig.store->rule_bytes, one);
    size_t before = rig.store->world_bytes;
    for (int i = 0; i < 4; i++)
        ok("configure", "'world': 'w%d', 'rules': {'seed': %d}", i, i);
    cr_assert_geq(rig.store->world_bytes, before + 4 * one);
    expect(ok("configure", "'world': 'w7'"), "{'rules': {'seed': 7}}");
}

static void give_file(const char *rules)
{
    rollout_begin(rig.service, rules_of_file(parse("%s", rules), &(struct fault){0}));
}

#define LARGE_TABLES                                                                               \
    "{'archetypes': {'drunk': {'beliefs.decay': 0.5}, 'sage': {}, 'fool': {}},"                    \
    " 'attributes': {'scar': {'salience': 3}}, 'phrases': {'tasks': {'hum': 'hummed a tune'}}}"

Test(shared_rules, worlds_borrow_the_tables_of_the_file_unless_their_overrides_change_them)
{
    give_file(LARGE_TABLES);
    for (int i = 0; i < 8; i++)
        ok("configure", "'world': 'w%d', 'rules': {'seed': %d}", i, i);
    cr_assert_lt(rig.store->rule_bytes, 8 * (3 * sizeof(struct rules)));
    expect(ok("configure", "'world': 'w1'"), "{'rules': {'seed': 1, 'archetypes': {'sage': {}}, "
                                             "'phrases': {'tasks': {'hum': 'hummed a tune'}}}}");
    rules_are("'beliefs.volatility': 7, 'limits.lies': 9");
    const struct rules *own = store_find(rig.store, text_of("default"))->world->rules;
    cr_assert(own->phrases == rig.store->file_rules->phrases);
    cr_assert(own->attributes.otherwise.volatility == 7);
    cr_assert_eq(own->archetypes.items[0].rules->limits.lies, 9);
}

// Of an archetype that forgets and errs a lot.
static const char *digest_with_seed(int seed, const char *more_rules)
{
    rules_are("'seed': %d%s", seed, more_rules);
    ok("entity", "'id': 'ann', 'archetype': 'drunk', 't': 0");
    for (int i = 0; i < 30; i++)
        ok("observe", "'npc': 'ann', 'subject': 'p%d', 'attrs': {'hair': 'hue%d'}", i, i % 3);
    advance_to_day(20);
    rules_are("'limits.lies': null");
    const char *digest = digest_of(game, "default");
    ok("drop", "'world': 'default'");
    return digest;
}

Test(shared_rules, a_borrowed_archetype_rolls_the_dice_of_its_own_world)
{
    give_file("{'archetypes': {'drunk': {'beliefs.fallibility': 9, 'beliefs.decay': 0.8}}}");
    const char *borrowed = digest_with_seed(5, "");
    expect_text(digest_with_seed(5, ", 'limits.lies': 9"), borrowed);
}

Test(shared_rules, a_new_file_reaches_one_world_at_a_time_and_any_before_its_next_call)
{
    for (int i = 0; i < 16; i++)
        does("'task': 'hum', 'world': 'w%d'", i);
    give_file(LARGE_TABLES);
    const struct stored_world *first = store_find(rig.store, text_of("w0"));
    const struct stored_world *second = store_find(rig.store, text_of("w1"));
    cr_assert(first->world->rules != rig.store->file_rules);
    expect_within(string_at(ok("story", "'npc': 'ann', 'world': 'w0'"), "text"), "hummed a tune");
    cr_assert(second->world->rules != rig.store->file_rules);
    while (rollout_step(rig.service))
        continue;
    cr_assert(second->world->rules == rig.store->file_rules);
}

// Its spelling has about 100 kB.
static void give_large_file(int edition)
{
    json_t *tasks = json_object();
    for (int i = 0; i < 200; i++)
        json_object_set_new(tasks, path_of("task %d", i).text, json_sprintf("%0500d", edition));
    json_t *file = keep(json_pack("{s:o}", "phrases.tasks", tasks));
    rollout_begin(rig.service, rules_of_file(file, &(struct fault){0}));
}

Test(shared_rules, copies_of_a_large_file_do_not_pile_up_on_their_way_to_the_disk)
{
    rig.service->caps = (struct service_caps){64, SIZE_MAX, .backlog_bytes = 256 << 10};
    for (int i = 0; i < 64; i++)
        does("'task': 'hum', 'world': 'w%d'", i);
    give_large_file(1);
    for (int i = 0; i < 64; i++) {
        ok("hello", "'world': 'w%d'", i);
        cr_assert_lt(store_backlog(rig.store), 512 << 10);
    }
    ok("sync", "");
    store_request_checkpoint(rig.store);
    rig_work(&rig);
    size_t begun = 0;
    for (uint32_t i = 0; i < rig.store->worlds.count; i++)
        begun += rig.store->worlds.by_row[i].stored->checkpoint_count;
    cr_assert(begun > 8 && begun < 32, "%zu", begun);
}

Test(shared_rules, a_record_or_a_checkpoint_spells_a_file_once_and_old_files_go)
{
    ok("entity", "'id': 'sleeper', 'groups': 'town', 't': 0");
    give_large_file(0);
    ok("checkpoint", "");
    rig_make_all_cold(&rig);
    for (int day = 1; day <= 8; day++) {
        rules_are("'beliefs.fallibility': %d", day);
        ok("announce", "'npc': 'ann', 'group': 'town', 'subject': 'x', 'attrs': {'a': 1}, 't': %d",
           day * DAY);
    }
    cr_assert_lt(integer_at(ok("status", ""), "journal_bytes"), 4 << 10);
    ok("sync", "");
    data_folder_reopen();
    store_request_checkpoint(rig.store);
    rig_work(&rig);
    cr_assert(store_backlog(rig.store) > 100000 && store_backlog(rig.store) < 120000);
    ok("checkpoint", "");
    data_folder_reopen();
    cr_assert_eq(store_find(rig.store, text_of("default"))->world->eras.count, 8);

    size_t one_file = rig.store->rule_bytes;
    for (int day = 9; day < 30; day++) {
        give_large_file(day);
        advance_to_day(day);
        rig_make_all_cold(&rig);
        cr_assert_lt(rig.store->rule_bytes, 5 * one_file);
    }
}

Test(shared_rules, a_world_whose_overrides_do_not_fit_a_file_takes_it_once_they_do)
{
    rules_are("'calendar.first_month': 'May'");
    give_file("{'calendar.months': ['Thaw', 'Frost'], 'calendar.month_days': [30, 30],"
              " 'calendar.seasons': ['warm', 'cold'], 'forgetting.threshold': 0.3}");
    expect(ok("configure", ""), "{'rules': {'forgetting': {'threshold': 0.08}}}");
    expect(rules_are("'calendar.first_month': null"),
           "{'rules': {'forgetting': {'threshold': 0.3}}}");
}
