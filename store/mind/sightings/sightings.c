#include "store/mind/sightings/sightings.h"

#include "store/mind/context/context.h"
#include "store/mind/sightings/sighting_loss.h"
#include "store/world/truth.h"

#define MAX_SALIENCY 2000

const struct sightings *sightings_of(const struct entity *npc)
{
    static const struct sightings none = {0};
    return npc->mind->sightings ? npc->mind->sightings : &none;
}

struct sightings *sightings_edit(struct world *world, struct entity *npc)
{
    if (!npc->mind->sightings)
        npc->mind->sightings = heap_zeroed(&world->heap, sizeof *npc->mind->sightings);
    return npc->mind->sightings;
}

millionths sightings_saliency(const struct world *world, const struct entity *npc, term_id object)
{
    const struct profile *profile = truth_profile(world, object);
    if (!profile)
        return world_rules_of(world, npc)->attention.salience;
    double saliency = profile_trait(
        profile, TRAIT_SALIENCE, millionths_value(world_rules_of(world, npc)->attention.salience));
    struct levels goals = context_levels(npc, CONTEXT_GOALS);
    for (uint32_t i = 0; i < goals.count; i++) {
        if (term_list_has(profile_affords(profile), goals.items[i].name))
            saliency += millionths_value(goals.items[i].amount);
    }
    return millionths_from(fmin(saliency, MAX_SALIENCY));
}

void sightings_append(struct world *world, struct sightings *sightings, struct sighting sighting)
{
    terms_retain(&world->terms, sighting.object);
    terms_retain(&world->terms, sighting.place);
    terms_retain(&world->terms, sighting.state);
    HEAP_RESERVE(&world->heap, sightings->items, sightings->capacity, sightings->count + 1);
    sightings->items[sightings->count++] = sighting;
    world->totals.sightings++;
}

void sightings_append_use(struct world *world, struct sightings *sightings, struct use use)
{
    terms_retain(&world->terms, use.object);
    terms_retain(&world->terms, use.task);
    HEAP_RESERVE(&world->heap, sightings->uses, sightings->use_capacity, sightings->use_count + 1);
    sightings->uses[sightings->use_count++] = use;
}

// Its place in the array, or the count.
static uint32_t find_same(struct sightings *sightings, const struct sighting *wanted)
{
    for (uint32_t left = sightings->count, at = sightings->last_found; left > 0; left--, at++) {
        at = at < sightings->count ? at : 0;
        const struct sighting *each = &sightings->items[at];
        if (each->object == wanted->object && each->place == wanted->place &&
            each->state == wanted->state)
            return sightings->last_found = at;
    }
    return sightings->count;
}

static void put_after_its_equals(struct sightings *sightings, uint32_t at)
{
    for (uint32_t later = at + 1; later < sightings->count; later++) {
        struct sighting newer = sightings->items[at];
        if (sightings->items[later].object != newer.object || sightings->items[later].t != newer.t)
            continue;
        sightings->items[at] = sightings->items[later];
        sightings->items[at = later] = newer;
    }
}

static void note_at(struct world *world, struct entity *npc, uint32_t at,
                    const struct sighting *seen)
{
    struct sightings *sightings = npc->mind->sightings;
    if (at == sightings->count) {
        sightings_append(world, sightings, *seen);
    } else if (seen->t >= sightings->items[at].t) {
        int64_t attended_at = max_i64(sightings->items[at].attended_at, seen->t);
        sightings->items[at] = *seen;
        sightings->items[at].attended_at = attended_at;
        if (seen->t <= sightings->latest)
            put_after_its_equals(sightings, at);
    }
    sightings->latest = max_i64(sightings->latest, seen->t);
    sightings->has_states |= seen->state != 0;
    if (sightings->count > world->rules->limits.sightings)
        sightings_make_room(world, npc, world_rules_of(world, npc), world->today);
}

void sightings_note(struct world *world, struct entity *npc, struct sighting seen)
{
    note_at(world, npc, find_same(sightings_edit(world, npc), &seen), &seen);
}

// The object's latest sighting, at that place if one is given. NULL if there is none.
static struct sighting *find_latest(const struct sightings *sightings, term_id object,
                                    term_id place)
{
    struct sighting *latest = NULL;
    for (uint32_t i = 0; i < sightings->count; i++) {
        struct sighting *each = &sightings->items[i];
        if (each->object == object && (!place || each->place == place) &&
            (!latest || each->t >= latest->t))
            latest = each;
    }
    return latest;
}

// A deed says nothing of an object's state, so the one last seen there stands.
static void note_handled(struct world *world, struct entity *npc, const struct episode *deed,
                         term_id object, enum discretion discretion)
{
    const struct sightings *known = sightings_of(npc);
    struct sighting *latest =
        !deed->place || known->has_states ? find_latest(known, object, deed->place) : NULL;
    if (deed->place)
        sightings_note(
            world, npc,
            (struct sighting){deed->start, deed->start, object, deed->place,
                              latest ? latest->state : 0,
                              (unsigned)sightings_saliency(world, npc, object) & INT32_MAX,
                              .discretion = (uint8_t)discretion});
    else if (latest && sighting_is_in_field(latest, world_rules_of(world, npc), deed->start))
        latest->attended_at = max_i64(latest->attended_at, deed->start);
}

static void note_use(struct world *world, struct entity *npc, struct use use)
{
    struct sightings *sightings = sightings_edit(world, npc);
    for (uint32_t left = sightings->use_count, at = sightings->last_use_found; left > 0;
         left--, at++) {
        at = at < sightings->use_count ? at : 0;
        if (sightings->uses[at].object == use.object && sightings->uses[at].task == use.task) {
            sightings->uses[sightings->last_use_found = at].day = use.day;
            return;
        }
    }
    sightings_append_use(world, sightings, use);
    if (sightings->use_count > world->rules->limits.sightings)
        sightings_make_room(world, npc, world_rules_of(world, npc), world->today);
}

void sightings_note_deed(struct world *world, struct entity *npc, const struct episode *deed,
                         enum discretion discretion)
{
    for (size_t offset = 0; offset < deed->objects.own_size;) {
        term_id object = objects_next(&deed->objects, &offset);
        note_handled(world, npc, deed, object, discretion);
        note_use(world, npc, (struct use){object, deed->task, world->today});
    }
    if (deed->target && deed->target != npc->id)
        note_handled(world, npc, deed, deed->target, discretion);
}
