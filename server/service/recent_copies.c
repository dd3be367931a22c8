#include "server/service/recent_copies.h"

static void vacate(struct recent_copy *place)
{
    if (place->copy.rules)
        mind_copy_close(&place->copy);
    buffer_close(&place->listener);
    *place = (struct recent_copy){0};
}

void recent_copies_close(struct recent_copies *recent)
{
    for (unsigned i = 0; i < RECENT_COPIES; i++)
        vacate(&recent->all[i]);
}

void recent_copies_begin(struct recent_copies *recent, struct mind_copy *copy, struct world *world,
                         struct entity *npc)
{
    if (npc->copy_number == 0)
        npc->copy_number = ++recent->last_number;
    const struct recent_copy *place = recent->all;
    while (place < recent->all + RECENT_COPIES && place->copy.number != npc->copy_number)
        place++;
    if (place < recent->all + RECENT_COPIES)
        mind_copy_begin_like(copy, world, npc, &place->copy);
    else
        mind_copy_begin(copy, world, npc, false);
    copy->number = npc->copy_number;
}

void recent_copies_draw(struct recent_copies *recent, struct mind_copy *copy, struct text listener)
{
    for (unsigned i = 0; i < RECENT_COPIES; i++) {
        struct recent_copy *place = &recent->all[i];
        if (place->copy.rules && text_equal(buffer_text(&place->listener), listener) &&
            mind_copy_reuse(copy, &place->copy)) {
            vacate(place);
            return;
        }
    }
}

void recent_copies_keep(struct recent_copies *recent, struct mind_copy copy, struct buffer listener)
{
    struct recent_copy *place = recent->all;
    while (place < recent->all + RECENT_COPIES && place->copy.rules)
        place++;
    if (place == recent->all + RECENT_COPIES)
        place = &recent->all[recent->next++ % RECENT_COPIES];
    vacate(place);
    terms_return_loans(&copy.world->terms);
    *place = (struct recent_copy){copy, listener};
}
