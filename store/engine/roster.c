#include "store/engine/roster.h"

#define EFFORT_OF_A_NAME 8

static int by_id(const void *a, const void *b)
{
    return text_compare(((const struct roster_entry *)a)->id, ((const struct roster_entry *)b)->id);
}

void roster_init(struct roster *roster, struct text wanted, struct text after, size_t limit)
{
    *roster = (struct roster){.found = SHORTLIST(struct roster_entry, limit, by_id)};
    text_fold(wanted, &roster->wanted);
    buffer_add(&roster->after, after);
}

void roster_close(struct roster *roster, struct world *world)
{
    scan_close(&roster->scan);
    terms_release_held(&world->terms, &roster->held);
    buffer_close(&roster->wanted);
    buffer_close(&roster->after);
    buffer_close(&roster->scratch);
    shortlist_close(&roster->found);
}

static bool fits(struct roster *roster, struct text name)
{
    struct text wanted = buffer_text(&roster->wanted);
    return wanted.size == 0 || text_contains(text_fold(name, &roster->scratch), wanted);
}

static int64_t consider(void *context, struct world *world, struct entity *entity)
{
    struct roster *roster = context;
    const struct profile *profile = entity->profile;
    struct roster_entry entry = {terms_text(&world->terms, entity->id), profile ? profile->name : 0,
                                 profile ? profile->kind : 0};
    if (!entity->listed || text_compare(entry.id, buffer_text(&roster->after)) <= 0 ||
        !(fits(roster, entry.id) || fits(roster, world_name_of(world, entity->id))))
        return EFFORT_OF_A_NAME;
    roster->total++;
    if (shortlist_would_take(&roster->found, &entry)) {
        terms_hold(&world->terms, &roster->held,
                   (struct term_list){(term_id[]){entity->id, entry.name, entry.kind}, 3});
        shortlist_offer(&roster->found, &entry);
    }
    return EFFORT_OF_A_NAME;
}

enum scan_state roster_step(struct roster *roster, struct world *world)
{
    return scan_step(&roster->scan, world, consider, roster);
}
