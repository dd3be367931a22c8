#include "store/mind/sightings/search.h"

#include "store/world/truth.h"

struct quarry quarry_of(const struct world *world, const struct entity *npc, term_id object,
                        term_id task)
{
    struct quarry quarry = {world, object, task, keymap_of(0)};
    const struct sightings *sightings = sightings_of(npc);
    for (uint32_t i = 0; task && i < sightings->use_count; i++) {
        if (task_has_name(&world->terms, sightings->uses[i].task, task))
            keymap_add(&quarry.used, sightings->uses[i].object);
    }
    return quarry;
}

void quarry_close(struct quarry *quarry)
{
    keymap_close(&quarry->used);
}

bool quarry_fits(const struct quarry *quarry, term_id object)
{
    return object == quarry->object ||
           (quarry->task &&
            (keymap_find(&quarry->used, object) != KEYMAP_ABSENT ||
             term_list_has(profile_affords(truth_profile(quarry->world, object)), quarry->task)));
}

struct lead search_lead(const struct sightings *sightings, uint32_t index)
{
    const struct sighting *each = &sightings->items[index];
    return (struct lead){each->object, each->place, each->state, each->t, index + 1, VIA_SAW};
}

static int most_trusted_first(const void *first, const void *second)
{
    const struct lead *a = first;
    const struct lead *b = second;
    if (a->t != b->t)
        return ORDER(b->t, a->t);
    return a->order != b->order ? ORDER(b->order, a->order) : ORDER(a->via, b->via);
}

struct shortlist search_shortlist(size_t limit)
{
    return SHORTLIST(struct lead, limit, most_trusted_first);
}

void search_sightings(const struct entity *npc, const struct quarry *quarry,
                      const struct period *period, struct shortlist *leads)
{
    const struct sightings *sightings = sightings_of(npc);
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct lead lead = search_lead(sightings, i);
        if (quarry_fits(quarry, lead.subject) &&
            period_overlaps(period, &quarry->world->rules->calendar, lead.t, lead.t + 1))
            shortlist_offer(leads, &lead);
    }
}

void search_field(const struct world *world, const struct entity *npc, bool memory,
                  struct shortlist *leads)
{
    const struct sightings *sightings = sightings_of(npc);
    struct keymap objects = keymap_of(0);
    uint32_t *latest = heap_zeroed(NULL, sightings->count * sizeof *latest); // for each of those
    for (uint32_t i = 0; i < sightings->count; i++) {
        if (!sighting_is_in_field(&sightings->items[i], world_rules_of(world, npc), world->clock))
            continue;
        uint32_t known = objects.count;
        uint32_t number = keymap_add(&objects, sightings->items[i].object);
        if (number == known ||
            sightings->items[i].attended_at >= sightings->items[latest[number]].attended_at)
            latest[number] = i;
    }
    for (uint32_t number = 0; number < objects.count; number++) {
        struct lead lead = search_lead(sightings, latest[number]);
        if (sightings->items[latest[number]].recalled == memory)
            shortlist_offer(leads, &lead);
    }
    heap_free(NULL, latest);
    keymap_close(&objects);
}

double search_trust(const struct world *world, const struct lead *lead)
{
    return 1 / (1 + (double)max_i64(world->clock - lead->t, 0) /
                        (double)world->rules->calendar.day_length);
}
