// Gathers members into groups: those with the same key become one.
#pragma once

#include "store/language/render/groups.h"

struct grouper {
    const struct episode_groups *groups;
    struct buffer *items;
    struct keymap keys, places; // a group's key, and its place in `items`
};

struct grouper grouper_of(const struct episode_groups *groups, struct buffer *items);
void grouper_close(struct grouper *grouper);

// The same run of values always gives the same key.
uint32_t grouper_key(struct grouper *grouper, const uint32_t *values, size_t count);

// Members must come in the order of their episodes.
void grouper_add(struct grouper *grouper, struct group_member *member, bool notable, uint32_t key);

// The best first.
void groups_sort(struct buffer *items);
