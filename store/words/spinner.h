// Twists knots into strands: those with the same key become one.
#pragma once

#include "store/words/strands.h"

struct spinner {
    const struct strands *strands;
    struct buffer *items;
    struct keymap keys, places; // a strand's key, and its place in `items`
};

struct spinner spinner_of(const struct strands *strands, struct buffer *items);
void spinner_close(struct spinner *spinner);

// The same run of values always gives the same key.
uint32_t spinner_key(struct spinner *spinner, const uint32_t *values, size_t count);

// Knots must come in the order of their episodes.
void spinner_add(struct spinner *spinner, struct knot *knot, bool notable, uint32_t key);

// The best first.
void strands_sort(struct buffer *items);
