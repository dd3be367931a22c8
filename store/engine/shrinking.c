#include "store/engine/shrinking.h"

#include "store/base/table.h"
#include "store/engine/journal.h"
#include "store/engine/rows.h"

#define SPARE_SLOTS 64

static bool only_senders_hold_terms(const struct world *world)
{
    const struct sender *sender;
    TAILQ_FOREACH (sender, &world->senders.by_recency, by_recency) {
        if (world->terms.slots[sender->name].references > 1)
            return false;
    }
    return world->terms.count == world->senders.count;
}

static void make_tables_afresh(struct world *world)
{
    struct terms old = world->terms;
    terms_init(&world->terms, &world->heap, old.seed);
    struct sender *sender;
    TAILQ_FOREACH (sender, &world->senders.by_recency, by_recency) {
        sender->name = terms_intern(&world->terms, TERM_CLIENT, terms_text(&old, sender->name));
        terms_get(&world->terms, sender->name)->owner = sender;
    }
    while (!terms_dismantle(&old) ||
           TABLE_SHED(&world->heap, world->entities, world->entity_capacity))
        continue;
    journal_restart(world);
}

bool world_should_shrink(const struct world *world)
{
    return world->may_shrink && world->entity_count == 0 && world->cold.pinned.size == 0 &&
           world->terms.slot_count > 2 * world->terms.count + SPARE_SLOTS;
}

void world_shrink(struct world *world)
{
    struct buffer census = {0};
    row_put_census(world, &census);
    census_close(&world->census, &world->terms);
    if (only_senders_hold_terms(world))
        make_tables_afresh(world);
    row_load_census(world, buffer_text(&census));
    buffer_close(&census);
    world->may_shrink = false;
}
