// Numbers distinct keys from 0, in the order in which they first come. For short-lived work.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KEYMAP_ABSENT UINT32_MAX

struct keymap {
    uint64_t *keys;   // by number
    uint32_t *places; // a key's number plus one, or 0
    uint32_t count, mask;
};

// It grows past `expected` if it must.
struct keymap keymap_of(size_t expected);
void keymap_close(struct keymap *map);

static inline uint32_t *keymap_place(const struct keymap *map, uint64_t key)
{
    uint32_t place = (uint32_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 32) & map->mask;
    while (map->places[place] && map->keys[map->places[place] - 1] != key)
        place = (place + 1) & map->mask;
    return &map->places[place];
}

// The key's number, or KEYMAP_ABSENT.
static inline uint32_t keymap_find(const struct keymap *map, uint64_t key)
{
    return *keymap_place(map, key) - 1;
}

void keymap_grow(struct keymap *map);

// The key's number. A new key gets what `count` was.
static inline uint32_t keymap_add(struct keymap *map, uint64_t key)
{
    if (map->count > map->mask / 2)
        keymap_grow(map);
    uint32_t *place = keymap_place(map, key);
    if (!*place) {
        map->keys[map->count++] = key;
        *place = map->count;
    }
    return *place - 1;
}
