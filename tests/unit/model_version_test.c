// A journal says which model's formulas it was written under. If this digest changes, so has the
// model or the format: see "Changing the format" in docs/storage.md.
#include "store/engine/journal.h"
#include "tests/support/dice.h"
#include "tests/unit/fixture.h"

#define NPCS 6
#define DAYS 45

static const char *const digest_of_model[] = {
    [2] = "8f09568e97b224d1c64b9af446c24bcd",
};

TestSuite(model_version, .init = fixture_open, .fini = fixture_close);

static void found_village(void)
{
    rules_are("'timing.learn': true");
    for (int i = 0; i < NPCS; i++) {
        ok("entity", "'id': 'npc%d', 'name': 'Name%d', 'attrs': {'hair': 'hue%d', 'job': 'job%d'}",
           i, i, i % 2, i % 3);
        ok("relate", "'npc': 'npc%d', 'other': 'npc%d', 'affinity': %s", i, (i + 1) % NPCS,
           i % 2 ? "0.9" : "-0.8");
    }
}

// The shared scenario grows with every new method, so this one is apart. Each statement rolls at
// most once, as C leaves the order of a call's arguments open.
static void take_a_turn(struct dice *dice, int t)
{
    int npc = roll(dice, NPCS);
    int other = (npc + 1 + roll(dice, NPCS - 1)) % NPCS;
    int thing = roll(dice, 9);
    ok("begin", "'actor': 'npc%d', 'task': ['work', 'chore%d'], 'objects': 'tool%d', 't': %d", npc,
       t % DAY / (4 * 3600), thing, t);
    ok("context", "'npc': 'npc%d', 'states': {'tired': 0.%d}", npc, thing);
    ok("see", "'npc': 'npc%d', 'objects': ['tool%d', 'npc%d'], 'place': 'yard'", npc, thing, other);
    ok("observe", "'npc': 'npc%d', 'subject': 'npc%d', 'place': 'yard'", npc, other);
    if (thing < 2)
        ok("do",
           "'actor': 'npc%d', 'task': 'steal', 'importance': 0.7, 'valence': -0.6, 'secret': %s, "
           "'witnesses': 'npc%d'",
           npc, thing ? "true" : "false", other);
    ok("converse", "'npc': 'npc%d', 'other': 'npc%d'", other, (other + 1) % NPCS);
}

Test(model_version, the_same_writes_give_the_digest_that_is_pinned_for_it)
{
    found_village();
    struct dice dice = {1};
    for (int t = 0; t < DAYS * DAY; t += 2 * 3600)
        take_a_turn(&dice, t);
    ok("advance", "'t': %d", (DAYS + 30) * DAY);
    cr_assert(COUNT_OF(digest_of_model) == JOURNAL_MODEL_VERSION + 1);
    expect_text(string_at(ok("digest", ""), "digest"), digest_of_model[JOURNAL_MODEL_VERSION]);
}
