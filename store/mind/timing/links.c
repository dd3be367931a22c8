#include "store/mind/timing/links.h"

struct links links_of(size_t expected)
{
    return (struct links){keymap_of(expected)};
}

void links_close(struct links *links)
{
    keymap_close(&links->numbers);
    buffer_close(&links->items);
}

static uint64_t link_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

uint32_t links_add(struct links *links, uint32_t a, uint32_t b)
{
    uint64_t key = link_key(a, b);
    uint32_t count = links->numbers.count;
    uint32_t number = keymap_add(&links->numbers, key);
    if (number == count) {
        struct link added = {{(uint32_t)(key >> 32), (uint32_t)key}};
        BUFFER_PUSH(&links->items, added);
    }
    return number;
}

double links_weight(const struct links *links, uint32_t a, uint32_t b)
{
    uint32_t number = keymap_find(&links->numbers, link_key(a, b));
    return number == KEYMAP_ABSENT ? 0 : links_at(links, number)->weight;
}
