#include "store/engine/moving.h"

#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sightings.h"
#include "store/world/truth.h"

#include <inttypes.h>

static void adopt_numbering(struct world *world, const struct numbering *numbering)
{
    world->last_episode_id = numbering->last_id;
    id_ranges_copy(&world->imported_ids, &numbering->imported_ids, &world->heap);
}

static struct world *scratch_world(const struct world *like, const struct numbering *numbering)
{
    struct world *scratch = world_new(like->rules, like->terms.seed);
    adopt_numbering(scratch, numbering);
    return scratch;
}

// Whatever the row names, as an id or as a value, is what a world of its own would intern.
static void list_acquaintances(struct world *world, const struct mind_export *exported,
                               term_id self, struct buffer *list)
{
    struct world *scratch = scratch_world(world, &exported->numbering);
    row_load_entity(scratch, exported->row);
    world_new_visit_mark(world);
    for (term_id id = 1; id < scratch->terms.slot_count; id++) {
        const struct term *term = terms_get(&scratch->terms, id);
        bool may_link = term && (term->kind == TERM_ID || term->kind == TERM_LABEL);
        struct entity *other = may_link ? world_find(world, term_text(term)) : NULL;
        if (!other || other->id == self || !world_mark_visited(world, other))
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
    row_put_entity(world, entity, &row);
    struct mind_export exported = {world->rules->calendar,
                                   world->clock,
                                   {identity, world->last_episode_id, world->imported_ids},
                                   .row = buffer_text(&row)};
    list_acquaintances(world, &exported, entity->id, &acquaintances);
    exported.acquaintances = BUFFER_ITEMS(&acquaintances, struct acquaintance);
    exported.acquaintance_count = (uint32_t)BUFFER_COUNT(&acquaintances, struct acquaintance);
    mind_export_put(world, &exported, out);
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
        {"episodes", entity->mind->history.count, rules->limits.episodes},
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
static bool translate(const struct world *world, struct world *scratch,
                      const struct mind_export *exported, struct import *import,
                      struct numbering *to, struct fault *fault)
{
    struct entity *entity = row_load_entity(scratch, exported->row);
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

    scratch->clock = exported->clock;
    scratch->today = calendar_day(&exported->calendar, exported->clock);
    struct buffer plan = renumbering_plan(&entity->mind->history, &exported->numbering, to, !known);
    int64_t days = calendar_day(&exported->calendar, import->clock) - scratch->today;
    mind_rename(
        &(struct renaming){scratch, entity, &plan, terms_borrow(&scratch->terms, TERM_ID, npc)});
    mind_move(&(struct shift){scratch, entity, days, days * exported->calendar.day_length,
                              import->clock});
    buffer_close(&plan);
    adopt_numbering(scratch, to);
    row_put_entity(scratch, entity, &import->row);
    return true;
}

// Moving its times and ids may have put some out of range.
static bool check_translation(const struct world *world, const struct import *import,
                              const struct numbering *to, struct fault *fault)
{
    struct world *scratch = scratch_world(world, to);
    bool sound = row_load_entity(scratch, buffer_text(&import->row)) != NULL;
    world_free(scratch);
    return sound || damaged(fault);
}

bool moving_prepare(struct world *world, struct import *import, struct arrival *arrival,
                    struct fault *fault)
{
    struct mind_export exported;
    if (!mind_export_read(world, import->mind, &exported, &import->blocks, fault) ||
        !check_calendar(&world->rules->calendar, &exported.calendar, fault))
        return false;
    struct numbering to = {import->identity,
                           world->last_episode_id,
                           {buffer_new_block(&import->blocks, ID_RANGES_MAX * sizeof(uint64_t))}};
    for (; to.imported_ids.count < world->imported_ids.count; to.imported_ids.count++)
        to.imported_ids.origins[to.imported_ids.count] =
            world->imported_ids.origins[to.imported_ids.count];
    struct world *scratch = scratch_world(world, &exported.numbering);
    bool sound = translate(world, scratch, &exported, import, &to, fault);
    world_free(scratch);
    *arrival =
        (struct arrival){import->npc,     buffer_text(&import->row), to.last_id,
                         to.imported_ids, exported.acquaintances,    exported.acquaintance_count};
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
    struct entity *entity = world_visit(world, entity_meet(world, acquaintance->id));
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
    id_ranges_copy(&world->imported_ids, &arrival->imported_ids, &world->heap);
    struct entity *npc = entity_edit(world, arrival->npc);
    if (mind_exists(npc))
        truth_forget(world, npc);
    mind_clear(world, npc);
    if (!row_load_into(world, npc, arrival->row))
        return false;
    entity_edit(world, arrival->npc);
    for (uint32_t i = 0; i < arrival->acquaintance_count; i++)
        introduce(world, &arrival->acquaintances[i]);
    return true;
}
