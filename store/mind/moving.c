#include "store/mind/moving.h"

#include "store/belief/beliefs.h"
#include "store/codec/snapshot.h"
#include "store/episodic/sightings.h"
#include "store/mind/clearing.h"
#include "store/mind/relocation.h"
#include "store/world/pins.h"
#include "store/world/truth.h"

#include <inttypes.h>

static void adopt_numbering(struct world *world, const struct numbering *numbering)
{
    world->last_episode_id = numbering->last_id;
    realms_copy(&world->realms, &numbering->realms, &world->heap);
}

static struct world *scratch_world(const struct world *like, const struct numbering *numbering)
{
    struct world *scratch = world_new(like->rules, like->terms.seed);
    adopt_numbering(scratch, numbering);
    return scratch;
}

// Whatever the row names, as an id or as a value, is what a world of its own would intern.
static void list_acquaintances(struct world *world, const struct parcel *parcel, term_id self,
                               struct buffer *list)
{
    struct world *scratch = scratch_world(world, &parcel->numbering);
    snapshot_load_entity(scratch, parcel->row);
    world_begin_roll_call(world);
    for (term_id id = 1; id < scratch->terms.slot_count; id++) {
        const struct term *term = terms_get(&scratch->terms, id);
        bool may_link = term && (term->kind == TERM_ID || term->kind == TERM_LABEL);
        struct entity *other = may_link ? world_find(world, term_text(term)) : NULL;
        if (!other || other->id == self || !world_answers_roll_call(world, other))
            continue;
        struct acquaintance each = {other->id};
        if (other->profile)
            each = (struct acquaintance){other->id, other->profile->name, other->profile->kind};
        BUFFER_PUSH(list, each);
    }
    world_free(scratch);
}

void moving_export(struct world *world, uint64_t identity, struct entity *entity,
                   struct buffer *out)
{
    struct buffer row = {0};
    struct buffer acquaintances = {0};
    snapshot_put_entity(world, entity, &row);
    struct parcel parcel = {world->rules->calendar,
                            world->clock,
                            {identity, world->last_episode_id, world->realms},
                            .row = buffer_text(&row)};
    list_acquaintances(world, &parcel, entity->id, &acquaintances);
    parcel.acquaintances = BUFFER_ITEMS(&acquaintances, struct acquaintance);
    parcel.acquaintance_count = (uint32_t)BUFFER_COUNT(&acquaintances, struct acquaintance);
    parcel_put(world, &parcel, out);
    buffer_close(&row);
    buffer_close(&acquaintances);
}

static bool check_calendar(const struct calendar *here, const struct calendar *there,
                           struct fault *fault)
{
    const char *rule = calendar_difference(here, there);
    return !rule || fault_set(fault, FAULT_CONFLICT, "mind",
                              "the mind comes from a world with another `calendar.%s`; a mind can "
                              "only move between worlds with one calendar",
                              rule);
}

static bool check_size(const struct entity *entity, const struct rules *rules, struct fault *fault)
{
    const struct beliefs *beliefs = beliefs_of(entity);
    const struct {
        const char *name;
        int64_t count, limit;
    } sizes[] = {
        {"episodes", entity->history.count, rules->limits.episodes},
        {"pinned", pins_count(entity), rules->limits.pinned},
        {"facets", beliefs->facet_count, rules->limits.facets},
        {"relations", beliefs->relations.count, rules->limits.relations},
        {"residues", beliefs->residues.count, rules->limits.residues},
        {"lies", beliefs->lie_count, rules->limits.lies},
        {"shared_deeds", beliefs->shared_count, rules->limits.shared_deeds},
        {"sightings", sightings_of(entity)->count, rules->limits.sightings},
        {"attributes", profile_attributes(entity->profile).count, rules->limits.attributes},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i].count > sizes[i].limit)
            return fault_set(fault, FAULT_TOO_LARGE, "mind",
                             "the mind needs a `limits.%s` of %" PRId64 ", but this world's is "
                             "%" PRId64,
                             sizes[i].name, sizes[i].count, sizes[i].limit);
    }
    return true;
}

static bool damaged(struct fault *fault)
{
    return fault_set(fault, FAULT_INVALID, "mind", "`mind` is damaged: it fails its checks");
}

static bool check_data(const struct terms *terms, const struct import *import, struct fault *fault)
{
    for (term_id id = 1; id < terms->slot_count; id++) {
        const struct term *term = terms_get(terms, id);
        if (term && term->kind == TERM_DATA && !import->is_data(term_text(term)))
            return damaged(fault);
    }
    return true;
}

// Fills `import->row`, and adds to `to` the ids that it takes.
static bool translate(const struct world *world, struct world *scratch, const struct parcel *parcel,
                      struct import *import, struct numbering *to, struct fault *fault)
{
    struct entity *entity = snapshot_load_entity(scratch, parcel->row);
    if (!entity)
        return damaged(fault);
    if (!check_data(&scratch->terms, import, fault) || !check_size(entity, world->rules, fault))
        return false;
    struct text npc = terms_text(&world->terms, import->npc);
    term_id known = terms_find(&scratch->terms, TERM_ID, npc);
    if (known && known != entity->id)
        return fault_set(fault, FAULT_CONFLICT, "npc",
                         "the mind was \"%.*s\", and remembers \"%.*s\" as somebody else; give it "
                         "its own id, or a new one",
                         TEXT_QUOTE(terms_text(&scratch->terms, entity->id)), TEXT_QUOTE(npc));

    scratch->clock = parcel->clock;
    scratch->today = calendar_day(&parcel->calendar, parcel->clock);
    struct buffer plan = renumbering_plan(&entity->history, &parcel->numbering, to, !known);
    relocate_mind(
        scratch, entity,
        &(struct relocation){calendar_day(&parcel->calendar, import->clock) - scratch->today,
                             import->clock, &plan, terms_borrow(&scratch->terms, TERM_ID, npc)});
    buffer_close(&plan);
    adopt_numbering(scratch, to);
    snapshot_put_entity(scratch, entity, &import->row);
    return true;
}

// Moving its times and ids may have put some out of range.
static bool check_translation(const struct world *world, const struct import *import,
                              const struct numbering *to, struct fault *fault)
{
    struct world *scratch = scratch_world(world, to);
    bool sound = snapshot_load_entity(scratch, buffer_text(&import->row)) != NULL;
    world_free(scratch);
    return sound || damaged(fault);
}

bool moving_prepare(struct world *world, struct import *import, struct arrival *arrival,
                    struct fault *fault)
{
    struct parcel parcel;
    if (!parcel_read(world, import->mind, &parcel, &import->blocks, fault) ||
        !check_calendar(&world->rules->calendar, &parcel.calendar, fault))
        return false;
    struct numbering to = {import->identity,
                           world->last_episode_id,
                           {buffer_new_block(&import->blocks, REALMS_MAX * sizeof(uint64_t))}};
    for (; to.realms.count < world->realms.count; to.realms.count++)
        to.realms.origins[to.realms.count] = world->realms.origins[to.realms.count];
    struct world *scratch = scratch_world(world, &parcel.numbering);
    bool sound = translate(world, scratch, &parcel, import, &to, fault);
    world_free(scratch);
    *arrival = (struct arrival){import->npc, buffer_text(&import->row), to.last_id,
                                to.realms,   parcel.acquaintances,      parcel.acquaintance_count};
    return sound && check_translation(world, import, &to, fault);
}

void import_close(struct import *import)
{
    buffer_close(&import->row);
    buffer_free_blocks(&import->blocks);
    buffer_close(&import->blocks);
}

// What this world has said of them stands.
static void introduce(struct world *world, const struct acquaintance *acquaintance)
{
    struct entity *entity = world_visit(world, world_meet(world, acquaintance->id));
    const struct profile *known = entity->profile;
    struct profile_change change = {entity->id};
    change.profile.name = known && known->name ? 0 : acquaintance->name;
    change.profile.kind = known && known->kind ? 0 : acquaintance->kind;
    if (!change.profile.name && !change.profile.kind)
        return;
    truth_change(world, entity, &change);
    entity->changed = true;
}

bool moving_arrive(struct world *world, const struct arrival *arrival)
{
    world_finish_sweep(world);
    world->last_episode_id = arrival->last_episode_id;
    realms_copy(&world->realms, &arrival->realms, &world->heap);
    struct entity *npc = world_edit(world, arrival->npc);
    if (mind_exists(npc))
        truth_forget(world, npc);
    mind_clear(world, npc);
    if (!snapshot_load_into(world, npc, arrival->row))
        return false;
    world_edit(world, arrival->npc);
    for (uint32_t i = 0; i < arrival->acquaintance_count; i++)
        introduce(world, &arrival->acquaintances[i]);
    return true;
}
