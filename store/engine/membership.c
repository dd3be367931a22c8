#include "store/engine/membership.h"

#include "store/engine/catch_up.h"
#include "store/mind/group/announcement.h"
#include "store/world/truth.h"

#include <inttypes.h>

static struct entity *visit_roster(struct world *world, term_id group, bool creates)
{
    uint32_t loans = world->terms.loan_count;
    term_id id = group_roster_id(&world->terms, group);
    struct entity *roster = world_entity(world, id);
    if (!roster && creates && !(terms_get(&world->terms, id)->marks & MARKS_OF_FAILURE))
        roster = entity_meet(world, id);
    terms_return_loans_after(&world->terms, loans);
    return roster && world_visit(world, roster)->is_whole ? roster : NULL;
}

struct entity *membership_find_roster(struct world *world, term_id group)
{
    struct entity *roster = visit_roster(world, group, false);
    return roster && roster->mind->group ? roster : NULL;
}

static bool has_room_for(const struct world *world, const struct group *group, term_id id)
{
    return group->members.count < world->rules->limits.members ||
           group_has(&world->terms, group, id);
}

bool membership_check(struct world *world, term_id id, struct term_list groups, struct fault *fault)
{
    if (groups.count > world->rules->limits.groups)
        return fault_set(
            fault, FAULT_TOO_LARGE, "groups",
            "\"%.*s\" would be in %" PRIu32 " groups, but the rule `limits.groups` allows %" PRId64,
            TEXT_QUOTE(terms_text(&world->terms, id)), groups.count, world->rules->limits.groups);
    for (uint32_t i = 0; i < groups.count; i++) {
        if (!has_room_for(world, group_of(membership_find_roster(world, groups.ids[i])), id))
            return fault_set(fault, FAULT_TOO_LARGE, "groups",
                             "the group \"%.*s\" already has the %" PRId64
                             " members that the rule `limits.members` allows",
                             TEXT_QUOTE(terms_text(&world->terms, groups.ids[i])),
                             world->rules->limits.members);
    }
    return true;
}

struct buffer membership_before(struct world *world, const struct entity *entity)
{
    struct buffer before = {0};
    terms_hold(&world->terms, &before, profile_groups(entity->profile));
    return before;
}

// False if it cannot, which only an imported mind finds out so late.
static bool join(struct world *world, struct entity *entity, term_id name, int64_t t)
{
    struct entity *roster = visit_roster(world, name, true);
    if (!roster || !has_room_for(world, group_of(roster), entity->id))
        return false;
    if (group_has(&world->terms, group_of(roster), entity->id))
        return true;
    struct group *group = group_edit(world, roster, name);
    sorted_map_open(&group->members, sizeof(struct map_key), &world->terms, entity->id);
    for (uint32_t i = 0; i < group->notice_count; i++) {
        if (group->notices[i].until <= t)
            continue;
        announcement_hear(world, entity, group->notices[i].announcement, t);
        world->effort_spent += EFFORT_OF_HEARING;
    }
    return true;
}

void membership_after(struct world *world, struct entity *entity, struct buffer *before, int64_t t)
{
    struct profile *profile = entity->profile;
    for (uint32_t i = 0; i < profile_groups(profile).count;) {
        term_id name = profile->groups[i];
        if (!term_list_has((struct term_list){profile->groups, i}, name) &&
            join(world, entity, name, t)) {
            i++;
            continue;
        }
        terms_release(&world->terms, name);
        array_close_gap(profile->groups, &profile->group_count, i, sizeof name);
        profile->has_groups = profile->group_count > 0;
    }
    for (size_t i = 0; i < BUFFER_COUNT(before, term_id); i++) {
        term_id name = BUFFER_ITEMS(before, term_id)[i];
        struct entity *roster = term_list_has(profile_groups(profile), name)
                                    ? NULL
                                    : membership_find_roster(world, name);
        if (roster)
            group_remove(&world->terms, group_edit(world, roster, name), entity->id);
    }
    terms_release_held(&world->terms, before);
}

void membership_leave_all(struct world *world, struct entity *entity)
{
    if (profile_groups(entity->profile).count == 0)
        return;
    struct buffer before = membership_before(world, entity);
    truth_change(world, entity, &(struct profile_change){entity->id, {.has_groups = true}});
    membership_after(world, entity, &before, world->clock);
}
