#include "store/mind/opinion/tallies.h"

static uint32_t place_of(const struct tallies *tallies, term_id subject)
{
    uint32_t place;
    BISECT(place, tallies->count, tallies->items[place].subject < subject);
    return place;
}

struct tally tallies_find(const struct tallies *tallies, term_id subject)
{
    uint32_t place = place_of(tallies, subject);
    return place < tallies->count && tallies->items[place].subject == subject
               ? tallies->items[place]
               : (struct tally){0};
}

static struct tally *open_tally(struct tallies **tallies, struct heap *heap, term_id subject)
{
    struct tallies *all = *tallies;
    uint32_t place = place_of(all, subject);
    if (place < all->count && all->items[place].subject == subject)
        return &all->items[place];
    if (all->count == all->capacity) {
        all->capacity += all->capacity / 8 + 4;
        all = *tallies = heap_resize(heap, all, sizeof *all + all->capacity * sizeof *all->items);
    }
    array_open_gap(all->items, &all->count, place, sizeof *all->items);
    all->items[place] = (struct tally){subject};
    return &all->items[place];
}

static void count(struct tallies **tallies, struct world *world, const struct entity *npc,
                  const struct rules *rules, const struct episode *episode, int step)
{
    struct weight_of_deed weight = weigh_deed(world, npc, rules, episode);
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&world->terms, episode, npc->id, &place));) {
        struct tally *tally = open_tally(tallies, &world->heap, id);
        tally->sums[weight.kind] += step * (place == 1 ? weight.actor : weight.accomplice);
        tally->count += (uint32_t)step;
        if (tally->count == 0)
            array_close_gap((*tallies)->items, &(*tallies)->count,
                            (size_t)(tally - (*tallies)->items), sizeof *tally);
    }
}

static struct tallies *count_afresh(struct world *world, const struct entity *npc)
{
    const struct rules *rules = world_rules_of(world, npc);
    struct tallies *tallies = heap_zeroed(&world->heap, sizeof *tallies);
    tallies->rules_serial = rules->serial;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF && weight_counts(history_whole(&reader)))
            count(&tallies, world, npc, rules, head, 1);
    }
    return tallies;
}

const struct tallies *tallies_of(const struct world *world, const struct entity *npc)
{
    static const struct tallies none = {0};
    struct history *history = &npc->mind->history;
    if (history->count == 0)
        return &none;
    if (!history->tallies || history->tallies->rules_serial != world_rules_of(world, npc)->serial) {
        tallies_drop((struct world *)world, (struct entity *)npc);
        history->tallies = count_afresh((struct world *)world, npc);
    }
    return history->tallies;
}

void tallies_count(struct world *world, struct entity *npc, const struct rules *rules,
                   const struct episode *episode, int step)
{
    struct tallies **tallies = &npc->mind->history.tallies;
    if (!*tallies || !weight_counts(episode))
        return;
    if ((*tallies)->rules_serial == rules->serial)
        count(tallies, world, npc, rules, episode, step);
    else
        tallies_drop(world, npc);
}

void tallies_drop(struct world *world, struct entity *npc)
{
    npc->mind->history.tallies = heap_resize(&world->heap, npc->mind->history.tallies, 0);
}

bool tallies_are_right(const struct world *world, const struct entity *npc)
{
    const struct tallies *kept = npc->mind->history.tallies;
    if (!kept || kept->rules_serial != world_rules_of(world, npc)->serial)
        return true;
    struct tallies *fresh = count_afresh((struct world *)world, npc);
    bool are_equal = fresh->count == kept->count &&
                     memcmp(fresh->items, kept->items, kept->count * sizeof *kept->items) == 0;
    heap_free((struct heap *)&world->heap, fresh);
    return are_equal;
}
