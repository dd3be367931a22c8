// An episode's objects: its own, then those of the episodes below it. Games combine objects too
// freely for these lists to be worth interning, so each episode has its own, as varint term ids.
#pragma once

#include "store/base/varint.h"
#include "store/names/terms.h"
#include "store/rules/rules.h"

#define OBJECTS_INLINE_BYTES 24

// It holds no references: the episode's keeper does.
struct objects {
    uint16_t size, own_size; // in bytes
    union {
        uint8_t few[OBJECTS_INLINE_BYTES];
        uint8_t *many; // its own block, unless it came from objects_view
    };
};

static inline const uint8_t *objects_bytes(const struct objects *objects)
{
    return objects->size > OBJECTS_INLINE_BYTES ? objects->many : objects->few;
}

// Gives the object at `*offset` and steps past it, or gives 0 at the end. Start from 0.
static inline term_id objects_next(const struct objects *objects, size_t *offset)
{
    if (*offset >= objects->size)
        return 0;
    const uint8_t *bytes = objects_bytes(objects);
    const uint8_t *at = bytes + *offset;
    term_id object = (term_id)varint_take(&at);
    *offset = (size_t)(at - bytes);
    return object;
}

static inline void objects_free(const struct objects *objects, struct heap *heap)
{
    if (objects->size > OBJECTS_INLINE_BYTES)
        heap_free(heap, objects->many);
}

// A list over packed bytes, which must outlast it. It must not be added to or freed.
struct objects objects_view(const uint8_t *bytes, size_t size, size_t own_size);
struct objects objects_copy(const struct objects *objects, struct heap *heap);

// False if it is there already, or `limit` others are.
bool objects_add(struct objects *objects, struct heap *heap, term_id object, int64_t limit);

// Drops those that came from the episodes below.
void objects_keep_own(struct objects *objects, struct heap *heap);

bool objects_have(const struct objects *objects, term_id object);
bool objects_same_own(const struct objects *a, const struct objects *b);

// Lists them all, or only the episode's own.
struct term_list objects_list(const struct objects *objects, bool only_own,
                              term_id ids[OBJECTS_MAX]);

// Whether it was there. With `to` 0, it only goes. The objects must be on no heap.
bool objects_replace(struct objects *objects, term_id from, term_id to);
