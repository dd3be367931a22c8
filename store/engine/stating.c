#include "store/engine/stating.h"

#include "store/engine/membership.h"
#include "store/world/truth.h"

#include <inttypes.h>

static bool check_archetype(const struct world *world, term_id name, struct fault *fault)
{
    const struct archetype_table *table = &world->rules->archetypes;
    struct text text = terms_text(&world->terms, name);
    return !name || text_equal(text, text_of(ARCHETYPE_NONE)) ||
           named_rules_find(table->items, table->count, sizeof *table->items,
                            rule_name_of(&world->terms, name)) ||
           fault_set(fault, FAULT_NOT_FOUND, "archetype",
                     "the rule `archetypes` has no \"%.*s\"; `configure` shows those that it has",
                     TEXT_QUOTE(text));
}

bool stating_check(struct world *world, const struct profile_change *change, struct fault *fault)
{
    if (!check_archetype(world, change->profile.archetype, fault) ||
        !membership_check(world, change->id, profile_groups(&change->profile), fault))
        return false;
    const struct entity *entity = world_entity(world, change->id);
    size_t count = profile_count_after(&world->terms, entity ? entity->profile : NULL, change);
    if (change->profile.attribute_count == 0 || count <= (size_t)world->rules->limits.attributes)
        return true;
    return fault_set(fault, FAULT_TOO_LARGE, "attrs",
                     "the entity would have %zu attribute values, but the rule `limits.attributes` "
                     "allows %" PRId64 "; `unset` some",
                     count, world->rules->limits.attributes);
}

void stating_apply(struct world *world, struct profile_change *change, int64_t t)
{
    struct entity *entity = entity_edit(world, change->id);
    stamps_filter(&(struct stamping){&world->terms, &entity->stamps, t}, change);
    change->profile.died_at = t;
    if (!change->profile.has_groups) {
        truth_change(world, entity, change);
        return;
    }
    struct buffer before = membership_before(world, entity);
    truth_change(world, entity, change);
    membership_after(world, entity, &before, t);
}
