#include "store/base/keymap.h"

#include "store/base/heap.h"

struct keymap keymap_of(size_t expected)
{
    size_t size = 16;
    while (size <= 2 * expected)
        size *= 2;
    uint64_t *keys = heap_zeroed(NULL, size / 2 * sizeof(uint64_t) + size * sizeof(uint32_t));
    return (struct keymap){keys, (uint32_t *)(keys + size / 2), .mask = (uint32_t)size - 1};
}

void keymap_close(struct keymap *map)
{
    heap_free(NULL, map->keys);
}

void keymap_grow(struct keymap *map)
{
    struct keymap larger = keymap_of(map->mask);
    for (uint32_t i = 0; i < map->count; i++)
        keymap_add(&larger, map->keys[i]);
    keymap_close(map);
    *map = larger;
}
