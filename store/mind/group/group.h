// A group's members, and the announcements that stand for whoever joins it. They are the one part
// of an entity that is never listed, its roster, so they are stored, cached, saved and erased as a
// mind is. Each member's profile has the group's name too.
#pragma once

#include "store/mind/mind.h"
#include "store/names/sorted_map.h"

struct notice {
    int64_t until;
    uint64_t topic; // a hash. A later notice on the same takes its place
    struct text announcement;
};

struct group {
    term_id name;
    struct sorted_map members; // of `struct map_key`
    struct notice *notices;    // the latest last
    uint32_t notice_count, notice_capacity;
    uint64_t dice_count;
};

#define GROUP_ROSTER_MARK '\x1f'

// On loan. It is that control character and a hash, so it gives no name away.
term_id group_roster_id(struct terms *terms, term_id name);

// For reading: an entity that is none has an empty one. It may be NULL.
const struct group *group_of(const struct entity *roster);

// For changing. The roster must be visited.
struct group *group_edit(struct world *world, struct entity *roster, term_id name);

static inline term_id group_member_at(const struct group *group, uint32_t place)
{
    return ((const struct map_key *)group->members.records)[place].id;
}

// Their ids, for terms_release_held.
struct buffer group_list_members(struct terms *terms, const struct group *group);

bool group_has(const struct terms *terms, const struct group *group, term_id id);
void group_remove(struct terms *terms, struct group *group, term_id id);

// How many would stand at `t` beside one on that topic.
uint32_t group_count_other_notices(const struct group *group, uint64_t topic, int64_t t);

// It copies the announcement. One that does not outlast the clock only takes down the earlier.
void group_post(struct world *world, struct group *group, struct notice notice);

void group_append_notice(struct heap *heap, struct group *group, struct notice notice);
void group_take_down(struct heap *heap, struct group *group, uint32_t place);

// The id of a deed that a notice tells of, or 0. `key` may have no data.
uint64_t group_find_deed(struct world *world, const struct entity *roster, uint64_t id,
                         struct text key);

// Takes down the notices that tell of that deed.
void group_retract(struct world *world, struct entity *roster, uint64_t episode);
