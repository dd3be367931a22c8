#include "store/mind/belief/lies.h"

// Its place, or the count of lies.
static uint32_t find(const struct beliefs *beliefs, struct lie about)
{
    uint32_t place = 0;
    for (; place < beliefs->lie_count; place++) {
        const struct lie *lie = &beliefs->lies[place];
        if (lie->hearer == about.hearer && lie->subject == about.subject && lie->attr == about.attr)
            break;
    }
    return place;
}

term_id lies_recall(const struct entity *liar, struct lie about)
{
    const struct beliefs *beliefs = beliefs_of(liar);
    uint32_t place = find(beliefs, about);
    return place < beliefs->lie_count ? beliefs->lies[place].value : 0;
}

static void drop(struct terms *terms, struct beliefs *beliefs, uint32_t place)
{
    lie_release(terms, &beliefs->lies[place]);
    array_close_gap(beliefs->lies, &beliefs->lie_count, place, sizeof *beliefs->lies);
}

void lies_give_up(struct world *world, struct entity *liar, struct lie about)
{
    if (lies_recall(liar, about))
        drop(&world->terms, beliefs_edit(world, liar), find(liar->mind->beliefs, about));
}

void lies_append(struct world *world, struct beliefs *beliefs, struct lie lie)
{
    struct terms *terms = &world->terms;
    HEAP_RESERVE(&world->heap, beliefs->lies, beliefs->lie_capacity, beliefs->lie_count + 1);
    beliefs->lies[beliefs->lie_count++] =
        (struct lie){terms_retain(terms, lie.hearer), terms_retain(terms, lie.subject),
                     terms_retain(terms, lie.attr), terms_retain(terms, lie.value)};
}

void lies_remember(struct world *world, struct entity *liar, struct lie lie)
{
    struct beliefs *beliefs = beliefs_edit(world, liar);
    uint32_t earlier = find(beliefs, lie);
    lies_append(world, beliefs, lie);
    if (earlier + 1 < beliefs->lie_count)
        drop(&world->terms, beliefs, earlier);
    while (beliefs->lie_count > world->rules->limits.lies)
        drop(&world->terms, beliefs, 0);
}
