#include "store/world/roster.h"

#define ENTITIES_A_STEP 512

static int by_id(const void *a, const void *b)
{
    return text_compare(((const struct roster_entry *)a)->id, ((const struct roster_entry *)b)->id);
}

void roster_init(struct roster *roster, enum roster_match match, struct text wanted,
                 struct text after, size_t limit)
{
    *roster =
        (struct roster){.match = match, .found = SHORTLIST(struct roster_entry, limit, by_id)};
    text_fold(wanted, &roster->wanted);
    buffer_add(&roster->after, after);
}

void roster_close(struct roster *roster)
{
    buffer_close(&roster->wanted);
    buffer_close(&roster->after);
    buffer_close(&roster->scratch);
    shortlist_close(&roster->found);
}

static bool fits(struct roster *roster, struct text name)
{
    struct text wanted = buffer_text(&roster->wanted);
    if (roster->match == ROSTER_WHOLE)
        return text_equal(text_fold(name, &roster->scratch), wanted);
    return wanted.size == 0 || text_contains(text_fold(name, &roster->scratch), wanted);
}

bool roster_step(struct roster *roster, const struct world *world)
{
    for (unsigned i = 0; i < ENTITIES_A_STEP && roster->next_entity < world->entity_count; i++) {
        struct entity *entity = world->entities[roster->next_entity++].entity;
        struct roster_entry entry = {terms_text(&world->terms, entity->id), entity};
        if (entity->listed && text_compare(entry.id, buffer_text(&roster->after)) > 0 &&
            (fits(roster, entry.id) || fits(roster, world_name_of(world, entity->id)))) {
            shortlist_offer(&roster->found, &entry);
            roster->total++;
        }
    }
    return roster->next_entity == world->entity_count;
}
