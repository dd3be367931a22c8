#include "store/engine/validation.h"

#include "store/engine/rows.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/parts.h"
#include "store/mind/sightings/sightings.h"

#include <inttypes.h>

static const char *check_totals(const struct world *world)
{
    size_t listed = 0;
    size_t episodes = 0;
    size_t facets = 0;
    size_t sightings = 0;
    uint32_t before_night = 0;
    uint32_t before_snapshot = 0;
    for (uint32_t i = 0; i < world->entity_count; i++) {
        const struct entity *entity = world->entities[i].entity;
        CHECK(world_entity(world, entity->id) == entity);
        CHECK(entity->listed || !mind_exists(entity));
        listed += entity->listed;
        episodes += entity->mind->history.count;
        facets += beliefs_of(entity)->held_count;
        sightings += sightings_of(entity)->count;
        before_night += entity->nights_seen != world->night.number;
        before_snapshot += entity->snapshots_seen != world->snapshot.number;
    }
    CHECK(listed == world->listed_count);
    CHECK(episodes == world->episode_count);
    CHECK(facets == world->facet_count);
    CHECK(sightings == world->sighting_count);
    CHECK(before_night == world->night.entities_left);
    CHECK(world->snapshot.entities_left == 0 || before_snapshot == world->snapshot.entities_left);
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
    for (uint32_t i = 0; i < world->entity_count; i++) {
        const struct profile *profile = world->entities[i].entity->profile;
        mentions[profile ? profile->kind_at_midnight : 0]++;
    }
    census_count_mentions(&world->census, mentions);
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
