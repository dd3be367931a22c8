// The validator must notice each kind of fault that the other tests trust it to.
#include "store/engine/validation.h"
#include "store/mind/belief/rumours.h"
#include "tests/unit/fixture.h"

MODEL_SUITE(validation);

static void expect_broken(struct world *world, const char *words)
{
    struct fault fault;
    cr_assert(!world_validate(world, &fault));
    expect_within(fault.message, words);
}

Test(validation, it_finds_a_wrong_count_a_leaked_name_and_a_stray_record)
{
    does("'task': 'sing', 'objects': 'lute', 'witnesses': 'bob', 'key': 'song'");
    tells("bob", "cat", "'episode': 'song'");
    struct world *world = store_find(rig.store, text_of("default"))->world;
    struct mind *bob = world_find(world, text_of("bob"))->mind;
    require_valid(world);

    term_id lute = terms_intern(&world->terms, TERM_ID, text_of("lute"));
    expect_broken(world, "\"lute\" has 6 references, but is held 5 times");
    terms_release(&world->terms, lute);

    world->totals.episodes++;
    expect_broken(world, "sum.episodes == world->totals.episodes");
    world->totals.episodes--;

    bob->history.pinned_count++;
    expect_broken(world, "the mind of \"bob\" breaks pinned == history->pinned_count");
    bob->history.pinned_count--;

    bob->beliefs->names.ids.uses[0]++;
    expect_broken(world, "counts_its_names");
    bob->beliefs->names.ids.uses[0]--;

    struct rumour_cursor at = {&bob->beliefs->rumours};
    cr_assert(rumour_next(&at));
    at.rumour.episode++;
    rumour_put(&at, &world->heap);
    expect_broken(world, "history_find");
    at.rumour.episode--;
    rumour_put(&at, &world->heap);
}
