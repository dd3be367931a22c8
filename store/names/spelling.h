// A spelling is a list of names as one string: each is a two-byte size, then its bytes.
#pragma once

#include "store/names/terms.h"

static inline void spelling_add(struct buffer *spelling, struct text name)
{
    uint8_t *at = buffer_reserve(spelling, 2 + name.size);
    at[0] = (uint8_t)name.size;
    at[1] = (uint8_t)(name.size >> 8);
    if (name.size > 0)
        memcpy(at + 2, name.data, name.size);
    spelling->size += 2 + name.size;
}

// Takes the first name off the spelling. False if there is no whole name left.
static inline bool spelling_take(struct text *spelling, struct text *name)
{
    if (spelling->size < 2)
        return false;
    const uint8_t *at = (const uint8_t *)spelling->data;
    size_t size = at[0] | (size_t)at[1] << 8;
    if (size > spelling->size - 2)
        return false;
    *name = (struct text){spelling->data + 2, size};
    *spelling = (struct text){name->data + size, spelling->size - 2 - size};
    return true;
}

// Whether text from outside this process may be interned as that kind of term.
bool spelling_is_valid(enum term_kind kind, struct text text);
