#include "store/mind/group/group.h"

#include "store/mind/group/announcement.h"

#include <inttypes.h>
#include <xxhash.h>

term_id group_roster_id(struct terms *terms, term_id name)
{
    struct text text = terms_text(terms, name);
    XXH128_hash_t hash = XXH3_128bits(text.data, text.size);
    char id[40];
    snprintf(id, sizeof id, "%c%016" PRIx64 "%016" PRIx64, GROUP_ROSTER_MARK, hash.high64,
             hash.low64);
    return terms_borrow(terms, TERM_ID, text_of(id));
}

const struct group *group_of(const struct entity *roster)
{
    static const struct group none = {0};
    return roster && roster->mind->group ? roster->mind->group : &none;
}

struct group *group_edit(struct world *world, struct entity *roster, term_id name)
{
    entity_touch(world, roster);
    if (!roster->mind->group)
        roster->mind->group = heap_zeroed(&world->heap, sizeof *roster->mind->group);
    terms_replace(&world->terms, &roster->mind->group->name, name);
    return roster->mind->group;
}

struct buffer group_list_members(struct terms *terms, const struct group *group)
{
    struct buffer members = {0};
    for (uint32_t i = 0; i < group->members.count; i++)
        terms_hold(terms, &members, (struct term_list){&(term_id){group_member_at(group, i)}, 1});
    return members;
}

bool group_has(const struct terms *terms, const struct group *group, term_id id)
{
    return sorted_map_find(&group->members, sizeof(struct map_key), terms, id) != NULL;
}

void group_remove(struct terms *terms, struct group *group, term_id id)
{
    struct map_key *member = sorted_map_find(&group->members, sizeof *member, terms, id);
    if (member)
        sorted_map_remove(&group->members, sizeof *member, terms, member);
}

static bool stands_beside(const struct notice *notice, uint64_t topic, int64_t t)
{
    return notice->until > t && notice->topic != topic;
}

uint32_t group_count_other_notices(const struct group *group, uint64_t topic, int64_t t)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->notice_count; i++)
        count += stands_beside(&group->notices[i], topic, t);
    return count;
}

void group_append_notice(struct heap *heap, struct group *group, struct notice notice)
{
    notice.announcement = text_copy(heap, notice.announcement);
    HEAP_RESERVE(heap, group->notices, group->notice_capacity, group->notice_count + 1);
    group->notices[group->notice_count++] = notice;
}

void group_take_down(struct heap *heap, struct group *group, uint32_t place)
{
    heap_free(heap, (void *)group->notices[place].announcement.data);
    array_close_gap(group->notices, &group->notice_count, place, sizeof *group->notices);
}

void group_post(struct world *world, struct group *group, struct notice notice)
{
    for (uint32_t i = group->notice_count; i-- > 0;) {
        if (!stands_beside(&group->notices[i], notice.topic, world->clock))
            group_take_down(&world->heap, group, i);
    }
    if (notice.until > world->clock)
        group_append_notice(&world->heap, group, notice);
}

static uint64_t deed_in(struct world *world, const struct notice *notice, uint64_t id,
                        struct text key)
{
    struct announcement all;
    uint64_t found = 0;
    bool is_sound = announcement_open(world, notice->announcement, &all);
    for (uint32_t i = 0; is_sound && i < all.tale_count; i++) {
        const struct episode *record = &all.tales[i].record;
        if (record->id == id ||
            (key.data && record->key && text_equal(terms_text(&world->terms, record->key), key)))
            found = record->id;
    }
    announcement_close(world, &all);
    return found;
}

uint64_t group_find_deed(struct world *world, const struct entity *roster, uint64_t id,
                         struct text key)
{
    const struct group *group = group_of(roster);
    uint64_t found = 0;
    for (uint32_t i = 0; !found && i < group->notice_count; i++)
        found = deed_in(world, &group->notices[i], id, key);
    return found;
}

void group_retract(struct world *world, struct entity *roster, uint64_t episode)
{
    struct group *group = roster->mind->group;
    for (uint32_t i = group ? group->notice_count : 0; i-- > 0;) {
        if (deed_in(world, &group->notices[i], episode, (struct text){0})) {
            entity_touch(world, roster);
            group_take_down(&world->heap, group, i);
        }
    }
}
