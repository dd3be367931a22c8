#include "store/engine/moving.h"

#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/speech/speech.h"
#include "store/world/truth.h"

#include <inttypes.h>

static void adopt_numbering(struct world *world, const struct numbering *numbering)
{
    world->last_episode_id = numbering->last_id;
    id_ranges_copy(&world->imported_ids, &numbering->imported_ids, &world->heap);
}

static struct world *scratch_world(const struct import *import, const struct numbering *numbering)
{
    struct world *scratch = world_new(import->rules, import->hash_seed);
    adopt_numbering(scratch, numbering);
    return scratch;
}

static struct acquaintance borrow_acquaintance(struct terms *terms, struct spelt_acquaintance spelt)
{
    return (struct acquaintance){terms_borrow(terms, TERM_ID, spelt.id),
                                 terms_borrow(terms, TERM_LABEL, spelt.name),
                                 terms_borrow(terms, TERM_LABEL, spelt.kind)};
}

void moving_export(struct mind_copy *copy, uint64_t identity, struct buffer *out)
{
    struct world *world = copy->world;
    struct buffer acquaintances = {0};
    struct text rest = buffer_text(&copy->acquaintances);
    for (struct spelt_acquaintance spelt; mind_copy_next_acquaintance(&rest, &spelt);) {
        struct acquaintance each = borrow_acquaintance(&world->terms, spelt);
        BUFFER_PUSH(&acquaintances, each);
    }
    struct mind_export exported = {world->rules->calendar,
                                   world->clock,
                                   {identity, world->last_episode_id, world->imported_ids},
                                   BUFFER_ITEMS(&acquaintances, struct acquaintance),
                                   (uint32_t)BUFFER_COUNT(&acquaintances, struct acquaintance),
                                   buffer_text(&copy->row)};
    mind_export_put(world, &exported, out);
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
        {"lines", speech_of(entity)->count, rules->limits.lines},
        {"pinned", pins_count(entity), rules->limits.pinned},
        {"facets", beliefs->facet_count, rules->limits.facets},
        {"relations", beliefs->relations.count, rules->limits.relations},
        {"residues", beliefs->residues.count, rules->limits.residues},
        {"lies", beliefs->lie_count, rules->limits.lies},
        {"shared_deeds", beliefs->shared_count, rules->limits.shared_deeds},
        {"sightings", sightings_of(entity)->count, rules->limits.sightings},
        {"groups", profile_groups(entity->profile).count, rules->limits.groups},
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

static bool check_data(const struct terms *terms, bool (*is_data)(struct text bytes),
                       struct fault *fault)
{
    for (term_id id = 1; id < terms->slot_count; id++) {
        const struct term *term = terms_get(terms, id);
        if (term && term->kind == TERM_DATA && !is_data(term_text(term)))
            return damaged(fault);
    }
    return true;
}

// Fills `import->row`, and adds to `import->after` the ids that it takes.
static bool translate(struct import *import, struct world *scratch, struct entity *entity,
                      struct fault *fault)
{
    const struct mind_export *exported = &import->exported;
    struct numbering *to = &import->after;
    struct text npc = buffer_text(&import->npc);
    term_id known = terms_find(&scratch->terms, TERM_ID, npc);
    if (known && known != entity->id)
        return fault_set(fault, FAULT_CONFLICT, "npc",
                         "the mind was \"%.*s\", and remembers \"%.*s\" as somebody else; give it "
                         "its own id, or a new one",
                         TEXT_QUOTE(terms_text(&scratch->terms, entity->id)), TEXT_QUOTE(npc));

    scratch->clock = exported->clock;
    scratch->today = calendar_day(&exported->calendar, exported->clock);
    struct buffer plan = renumbering_plan(entity, &exported->numbering, to, !known);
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
static bool check_translation(struct import *import, struct fault *fault)
{
    struct world *scratch = scratch_world(import, &import->after);
    struct dictionary dictionary = {0};
    struct entity *npc =
        entity_edit(scratch, terms_borrow(&scratch->terms, TERM_ID, buffer_text(&import->npc)));
    bool sound = row_load_into(scratch, npc, buffer_text(&import->row), &dictionary);
    import->is_self_contained =
        sound && !(npc->profile && (npc->profile->group_count > 0 || npc->profile->died_at));
    if (import->is_self_contained)
        import->row_hash = row_hash_entity(scratch, npc);
    dictionary_hold_long_texts(&dictionary, &scratch->terms, &import->long_texts);
    dictionary_close(&dictionary, &scratch->terms);
    world_free(scratch);
    return sound || damaged(fault);
}

void import_open(struct import *import, struct destination destination, struct text npc)
{
    const struct world *world = destination.world;
    *import = (struct import){rules_retain(world->rules), world->terms.seed, destination.clock};
    buffer_add(&import->npc, npc);
    // They share their ranges, as a translation only adds to those.
    struct imported_id_ranges ranges = {heap_zeroed(NULL, ID_RANGES_MAX * sizeof *ranges.origins)};
    for (; ranges.count < world->imported_ids.count; ranges.count++)
        ranges.origins[ranges.count] = world->imported_ids.origins[ranges.count];
    import->before = import->after =
        (struct numbering){destination.identity, world->last_episode_id, ranges};
}

void import_close(struct import *import)
{
    world_free(import->names);
    rules_release(import->rules);
    heap_free(NULL, import->after.imported_ids.origins);
    buffer_close(&import->npc);
    buffer_close(&import->row);
    long_texts_release(&import->long_texts);
    buffer_free_blocks(&import->blocks);
    buffer_close(&import->blocks);
    *import = (struct import){0};
}

bool import_translate(struct import *import, struct text mind, bool (*is_data)(struct text bytes),
                      struct fault *fault)
{
    struct mind_export *exported = &import->exported;
    import->names = world_new(import->rules, import->hash_seed);
    if (!mind_export_read(import->names, mind, exported, &import->blocks, fault) ||
        !check_calendar(&import->rules->calendar, &exported->calendar, fault))
        return false;
    struct world *scratch = scratch_world(import, &exported->numbering);
    struct entity *entity = row_load_entity(scratch, exported->row);
    bool sound = entity ? check_data(&scratch->terms, is_data, fault) &&
                              check_size(entity, import->rules, fault) &&
                              translate(import, scratch, entity, fault)
                        : damaged(fault);
    world_free(scratch);
    return sound && check_translation(import, fault);
}

// Within one timeline, ids and ranges are only ever added. A later hour of the same day will do:
// the mind then has been here since the earlier one.
bool import_is_current(const struct import *import, struct destination destination)
{
    const struct world *world = destination.world;
    const struct numbering *before = &import->before;
    const struct calendar *calendar = &world->rules->calendar;
    bool takes_ids = import->after.last_id > before->last_id;
    // A world that has had no write has no lasting identity, and nothing has come from it.
    bool was_blank = before->last_id == 0 && before->imported_ids.count == 0;
    return world->rules == import->rules && world->terms.seed == import->hash_seed &&
           (was_blank || destination.identity == before->identity) &&
           world->imported_ids.count == before->imported_ids.count &&
           (!takes_ids || world->last_episode_id == before->last_id) &&
           calendar_day(calendar, destination.clock) == calendar_day(calendar, import->clock);
}

struct arrival import_arrival(struct import *import, struct world *world)
{
    const struct terms *names = &import->names->terms;
    uint32_t count = import->exported.acquaintance_count;
    struct acquaintance *acquaintances =
        buffer_new_block(&import->blocks, count * sizeof *acquaintances);
    for (uint32_t i = 0; i < count; i++) {
        struct acquaintance each = import->exported.acquaintances[i];
        acquaintances[i] = borrow_acquaintance(
            &world->terms,
            (struct spelt_acquaintance){terms_text(names, each.id), terms_text(names, each.name),
                                        terms_text(names, each.kind)});
    }
    uint64_t last_id = import->after.last_id;
    return (struct arrival){terms_borrow(&world->terms, TERM_ID, buffer_text(&import->npc)),
                            buffer_text(&import->row),
                            last_id > world->last_episode_id ? last_id : world->last_episode_id,
                            import->after.imported_ids,
                            acquaintances,
                            count,
                            &import->row,
                            BUFFER_ITEMS(&import->long_texts, void *const)};
}

bool moving_would_describe(const struct entity *entity, const struct acquaintance *acquaintance)
{
    const struct profile *known = entity ? entity->profile : NULL;
    return entity && ((acquaintance->name && !(known && known->name)) ||
                      (acquaintance->kind && !(known && known->kind)));
}

// What this world has said of them stands.
static void introduce(struct world *world, const struct acquaintance *acquaintance)
{
    struct entity *entity = entity_meet(world, acquaintance->id);
    if (!moving_would_describe(entity, acquaintance) || !world_visit(world, entity)->is_whole)
        return;
    const struct profile *known = entity->profile;
    struct profile_change change = {entity->id};
    change.profile.name = known && known->name ? 0 : acquaintance->name;
    change.profile.kind = known && known->kind ? 0 : acquaintance->kind;
    truth_change(world, entity, &change);
    entity_note_change(entity);
}

// Its places, objects and keys. See cold_add_name.
static void note_names(struct world *world, struct term_list names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        enum term_kind kind = terms_get(&world->terms, names.ids[i])->kind;
        if (kind == TERM_KEY || (kind == TERM_ID && !world_entity(world, names.ids[i])))
            world_note_name(world, names.ids[i]);
    }
}

static void settle_in(struct world *world, const struct arrival *arrival)
{
    struct entity *npc = entity_edit(world, arrival->npc);
    if (npc->profile)
        npc->profile->died_at = 0; // by another clock
    for (uint32_t i = 0; i < arrival->acquaintance_count; i++)
        introduce(world, &arrival->acquaintances[i]);
}

bool moving_arrive(struct world *world, const struct arrival *arrival)
{
    world->last_episode_id = arrival->last_episode_id;
    id_ranges_copy(&world->imported_ids, &arrival->imported_ids, &world->heap);
    struct entity *npc = entity_edit(world, arrival->npc);
    if (mind_exists(npc))
        truth_forget(world, npc);
    mind_clear(world, npc);
    struct dictionary dictionary = {.long_texts = arrival->long_texts};
    bool sound = row_load_into(world, npc, arrival->row, &dictionary);
    if (sound) {
        settle_in(world, arrival);
        note_names(world, term_list_of(&dictionary.known));
    }
    dictionary_close(&dictionary, &world->terms);
    return sound;
}
