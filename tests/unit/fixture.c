#include "tests/unit/fixture.h"

#include <inttypes.h>

struct rig rig;
struct peer *game;

void fixture_open_in(const char *folder)
{
    REQUIRE(rig_open(&rig, folder, 1, &(struct fault){0}));
    game = peer_in(&rig);
}

void fixture_open(void)
{
    fixture_open_in(NULL);
}

void fixture_close(void)
{
    peer_close(game);
    rig_close(&rig);
}

json_t *memory_of(const char *npc)
{
    return ok("recall", "'npc': '%s', 'limit': 10000", npc);
}

void advance_to(int64_t t)
{
    ok("advance", "'force': true, 't': %" PRId64, t);
}

void advance_to_day(int64_t day)
{
    advance_to(day * DAY);
}

json_t *facet_of(const char *npc, const char *subject, const char *attr)
{
    return at(ok("believes", "'npc': '%s', 'subject': '%s', 'attr': '%s', 'truth': true", npc,
                 subject, attr),
              "facets.0");
}
