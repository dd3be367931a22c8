// Writers wait while too much is queued for the disk, so background work must not fill that queue.
#include "tests/unit/fixture.h"

#define NPCS 6000
#define TEXT_BYTES 1000

static void open_with_large_minds(void)
{
    fixture_open_in(scratch_folder().text);
    for (int i = 0; i < NPCS; i++)
        notify(game, "do", "{'actor': %d, 'task': 'sing', 'pinned': true, 'text': '%0*d'}", i,
               TEXT_BYTES, i);
    ok("sync", "");
}

TestSuite(backlog, .init = open_with_large_minds, .fini = fixture_close);

Test(backlog, a_night_that_falls_during_a_checkpoint_goes_at_the_pace_of_the_disk)
{
    store_request_checkpoint(rig.store);
    rig_work(&rig);
    size_t queued = store_backlog(rig.store);
    cr_assert(queued > 0 && queued < (size_t)NPCS * TEXT_BYTES / 2);

    does("'task': 'wake', 't': %d", (int)DAY);
    rig_work(&rig);
    cr_assert_lt(store_backlog(rig.store), queued + TEXT_BYTES);
    expect(ok("stats", ""), "{'npcs': %d}", NPCS + 1);
}
