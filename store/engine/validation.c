#include "store/engine/validation.h"

#include "store/engine/mingling.h"
#include "store/engine/rows.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/parts.h"
#include "store/mind/sightings/sightings.h"

#include <inttypes.h>

static const char *check_totals(const struct world *world)
{
    struct totals sum = {0};
    for (uint32_t i = 0; i < world->entity_count; i++) {
        const struct entity *entity = world->entities[i].entity;
        CHECK(terms_get(&world->terms, entity->id)->owner == entity && entity->place == i);
        CHECK(entity->listed || !mind_exists(entity));
        CHECK(entity->is_whole || (!mind_exists(entity) && !entity->changed));
        CHECK(entity->day <= world->today && entity->broadcasts_seen <= world->broadcasts.end);
        sum.entities += entity->is_whole;
        sum.listed += entity->listed;
        sum.episodes += entity->mind->history.count;
        sum.facets += beliefs_of(entity)->held_count;
        sum.sightings += sightings_of(entity)->count;
    }
    CHECK(sum.entities == world->whole_count && world->entity_count <= world->totals.entities);
    if (!world_has_cold_minds(world)) {
        CHECK(sum.listed == world->totals.listed);
        CHECK(sum.episodes == world->totals.episodes);
        CHECK(sum.facets == world->totals.facets);
        CHECK(sum.sightings == world->totals.sightings);
    }
    const struct eras *eras = &world->eras;
    CHECK(world->today ==
          (eras->count > 0 ? eras->items[eras->count - 1].last_day : eras->first_day));
    CHECK(world->today == calendar_day(&world->rules->calendar, world->clock));
    return NULL;
}

// All that holds a term and is in no row.
static void count_other_holders(const struct world *world, uint32_t *mentions)
{
    const struct terms *terms = &world->terms;
    for (term_id id = 1; id < terms->slot_count; id++) {
        const struct term *term = terms_get(terms, id);
        for (unsigned i = 0; term && i < term->part_count; i++)
            mentions[term->parts[i]]++;
    }
    for (uint32_t i = 0; i < terms->loan_count; i++)
        mentions[terms->loans[i]]++;
    const struct buffer *replayed = &world->journal.dictionary.known;
    for (size_t i = 0; i < BUFFER_COUNT(replayed, term_id); i++)
        mentions[BUFFER_ITEMS(replayed, const term_id)[i]]++;
    for (size_t i = 0; i < BUFFER_COUNT(&world->cold.pinned, term_id); i++)
        mentions[BUFFER_ITEMS(&world->cold.pinned, const term_id)[i]]++;
    for (uint32_t i = 0; i < mingling_held(world).count; i++)
        mentions[mingling_held(world).ids[i]]++;
    mentions[world->cold.awaited]++;
    mentions[world->cold.failed]++;
    const struct departed *departed = world->renewal.departed.records;
    for (uint32_t i = 0; i < world->renewal.departed.count; i++)
        mentions[departed[i].id.id]++;
}

static bool check_references(struct world *world, struct fault *fault)
{
    const struct terms *terms = &world->terms;
    uint32_t *mentions = heap_zeroed(NULL, (terms->slot_count + 1) * sizeof *mentions);
    rows_count_mentions(world, mentions);
    count_other_holders(world, mentions);
    bool sound = true;
    for (term_id id = 1; sound && id < terms->slot_count; id++) {
        const struct term *term = terms_get(terms, id);
        uint32_t references = term ? terms->slots[id].references : 0;
        sound =
            references == mentions[id] ||
            fault_set(fault, FAULT_DAMAGED, NULL,
                      "\"%.*s\" has %" PRIu32 " references, but is held %" PRIu32 " times",
                      TEXT_QUOTE(term ? term_text(term) : text_of("")), references, mentions[id]);
    }
    heap_free(NULL, mentions);
    return sound;
}

bool world_validate(struct world *world, struct fault *fault)
{
    const char *broken = check_totals(world);
    if (broken)
        return fault_set(fault, FAULT_DAMAGED, NULL, "the world breaks %s", broken);
    for (uint32_t i = 0; i < world->entity_count; i++) {
        const struct entity *entity = world->entities[i].entity;
        if ((broken = mind_check(world, entity)))
            return fault_set(fault, FAULT_DAMAGED, NULL, "the mind of \"%.*s\" breaks %s",
                             TEXT_QUOTE(terms_text(&world->terms, entity->id)), broken);
    }
    return check_references(world, fault);
}
