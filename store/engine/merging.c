#include "store/engine/merging.h"

#include "store/engine/delivery.h"
#include "store/engine/membership.h"
#include "store/mind/belief/beliefs.h"
#include "store/world/former.h"
#include "store/world/truth.h"

#include <inttypes.h>

// The caller closes the buffer, whose terms are borrowed.
static struct buffer groups_of_both(const struct profile *ours, const struct profile *theirs)
{
    struct buffer groups = {0};
    for (uint32_t i = 0; i < profile_groups(ours).count; i++)
        BUFFER_PUSH(&groups, ours->groups[i]);
    for (uint32_t i = 0; i < profile_groups(theirs).count; i++) {
        if (!term_list_has(profile_groups(ours), theirs->groups[i]))
            BUFFER_PUSH(&groups, theirs->groups[i]);
    }
    return groups;
}

bool merging_check(struct world *world, const struct merging *merging, struct fault *fault)
{
    const struct entity *from = world_entity(world, merging->id);
    const struct entity *into = world_entity(world, merging->into);
    if (!from || !into)
        return true;
    struct buffer groups = groups_of_both(into->profile, from->profile);
    const struct {
        const char *name;
        int64_t count, limit;
    } sizes[] = {
        {"pinned", pins_count(from) + pins_count(into), world->rules->limits.pinned},
        {"relations", beliefs_of(from)->relations.count + beliefs_of(into)->relations.count,
         world->rules->limits.relations},
        {"attributes",
         profile_attributes(from->profile).count + profile_attributes(into->profile).count,
         world->rules->limits.attributes},
        {"groups", (int64_t)BUFFER_COUNT(&groups, term_id), world->rules->limits.groups},
    };
    buffer_close(&groups);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i].count > sizes[i].limit)
            return fault_set(fault, FAULT_TOO_LARGE, "id",
                             "the two together need a `limits.%s` of %" PRId64
                             ", but this world's is %" PRId64,
                             sizes[i].name, sizes[i].count, sizes[i].limit);
    }
    return true;
}

// What has been stated of `into` stands. The rest is kept among its former values, for an erasure.
static void fill_gaps(struct world *world, struct entity *into, const struct profile *theirs)
{
    struct terms *terms = &world->terms;
    struct profile *ours = into->profile;
    struct profile_change change = {into->id};
    struct profile *given = &change.profile;
    given->name = ours->name ? 0 : theirs->name;
    given->kind = ours->kind ? 0 : theirs->kind;
    given->archetype = ours->archetype ? 0 : theirs->archetype;
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        given->has_trait[i] = theirs->has_trait[i] && !ours->has_trait[i];
        given->trait[i] = theirs->trait[i];
    }
    given->has_affords = theirs->has_affords && !ours->has_affords;
    given->affords = theirs->affords;
    given->afford_count = theirs->afford_count;
    struct buffer groups = groups_of_both(ours, theirs);
    given->has_groups = true;
    given->groups = BUFFER_ITEMS(&groups, term_id);
    given->group_count = (uint32_t)BUFFER_COUNT(&groups, term_id);
    given->attributes = heap_zeroed(NULL, theirs->attribute_count * sizeof *given->attributes);
    for (uint32_t i = 0; i < theirs->attribute_count; i++) {
        struct attribute each = theirs->attributes[i];
        if (profile_find(terms, ours, terms_text(terms, each.name)).count == 0)
            given->attributes[given->attribute_count++] = each;
        else if (each.value)
            former_add(terms, ours, each);
    }
    for (uint32_t i = 0; i < theirs->former_count; i++)
        former_add(terms, ours, theirs->former[i]);
    if (theirs->name)
        former_add(terms, ours, (struct attribute){0, theirs->name});
    truth_change(world, into, &change);
    heap_free(NULL, given->attributes);
    buffer_close(&groups);
}

void merging_apply(struct world *world, const struct merging *merging, int64_t t)
{
    struct terms *terms = &world->terms;
    struct entity *from = entity_edit(world, merging->id);
    struct entity *into = entity_edit(world, merging->into);
    struct buffer left = membership_before(world, from);
    struct buffer kept = membership_before(world, into);
    struct profile_change fate = {into->id};
    // A mere change of id raises nobody, and one who has come back under another stays alive.
    if (from->profile && !into->profile && !mind_exists(into))
        fate.profile = (struct profile){
            .has_dead = true, .dead = from->profile->dead, .died_at = from->profile->died_at};
    truth_change(world, into, &fate);
    if (from->profile)
        fill_gaps(world, into, from->profile);
    term_id old_id = terms_intern(terms, TERM_LABEL, terms_text(terms, from->id));
    former_add(terms, into->profile, (struct attribute){0, old_id});
    terms_release(terms, old_id);
    truth_forget(world, from);
    membership_after(world, from, &left, t);
    membership_after(world, into, &kept, t);

    mind_absorb(&(struct merger){world, into, from->id, into->id}, from);
    mind_clear(world, from);
    delivery_merge(world, from->id, into->id);
    from->broadcasts_seen = into->broadcasts_seen = world->broadcasts.end;
}
