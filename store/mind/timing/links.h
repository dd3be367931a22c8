// The weighted links of one bag, while a query works them out.
#pragma once

#include "store/base/buffer.h"
#include "store/base/keymap.h"

// A link's ends are nodes' numbers, or a concept's plus this. The lower end is first.
#define LINK_CONCEPT 0x80000000U

struct link {
    uint32_t ends[2];
    double weight;  // 0 once it has been removed
    double pending; // whatever its maker needs
};

struct links {
    struct keymap numbers;
    struct buffer items; // of struct link
};

struct links links_of(size_t expected);
void links_close(struct links *links);

// Finds the link, or adds one of no weight. Gives its number.
uint32_t links_add(struct links *links, uint32_t a, uint32_t b);
double links_weight(const struct links *links, uint32_t a, uint32_t b);

static inline struct link *links_at(const struct links *links, uint32_t number)
{
    return BUFFER_ITEMS(&links->items, struct link) + number;
}

static inline struct link *links_open(struct links *links, uint32_t a, uint32_t b)
{
    return links_at(links, links_add(links, a, b));
}
