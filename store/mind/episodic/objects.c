#include "store/mind/episodic/objects.h"
#include "store/rules/rules.h"

struct objects objects_view(const uint8_t *bytes, size_t size, size_t own_size)
{
    struct objects objects = {(uint16_t)size, (uint16_t)own_size};
    if (size > OBJECTS_INLINE_BYTES)
        objects.many = (uint8_t *)bytes;
    else
        memcpy(objects.few, bytes, size);
    return objects;
}

struct objects objects_copy(const struct objects *objects, struct heap *heap)
{
    struct objects copy = *objects;
    if (copy.size > OBJECTS_INLINE_BYTES)
        copy.many = memcpy(heap_zeroed(heap, copy.size), objects->many, copy.size);
    return copy;
}

bool objects_add(struct objects *objects, struct heap *heap, term_id object, int64_t limit)
{
    for (size_t offset = 0; offset < objects->size; limit--) {
        if (objects_next(objects, &offset) == object)
            return false;
    }
    if (limit <= 0)
        return false;
    uint8_t added[VARINT_MAX_SIZE];
    size_t added_size = (size_t)(varint_put(added, object) - added);
    size_t size = objects->size + added_size;
    uint8_t *bytes = objects->few;
    if (objects->size > OBJECTS_INLINE_BYTES)
        bytes = objects->many = heap_resize(heap, objects->many, size);
    else if (size > OBJECTS_INLINE_BYTES)
        bytes = objects->many = memcpy(heap_zeroed(heap, size), objects->few, objects->size);
    for (size_t i = 0; i < added_size; i++)
        bytes[objects->size++] = added[i];
    return true;
}

void objects_keep_own(struct objects *objects, struct heap *heap)
{
    struct objects own = objects_view(objects_bytes(objects), objects->own_size, objects->own_size);
    own = objects_copy(&own, heap);
    objects_free(objects, heap);
    *objects = own;
}

bool objects_have(const struct objects *objects, term_id object)
{
    for (size_t offset = 0; offset < objects->size;) {
        if (objects_next(objects, &offset) == object)
            return true;
    }
    return false;
}

bool objects_same_own(const struct objects *a, const struct objects *b)
{
    return a->own_size == b->own_size &&
           memcmp(objects_bytes(a), objects_bytes(b), a->own_size) == 0;
}

struct term_list objects_list(const struct objects *objects, bool only_own,
                              term_id ids[OBJECTS_MAX])
{
    uint32_t count = 0;
    for (size_t offset = 0; offset < (only_own ? objects->own_size : objects->size);)
        ids[count++] = objects_next(objects, &offset);
    return (struct term_list){ids, count};
}

bool objects_replace(struct objects *objects, term_id from, term_id to)
{
    if (!objects_have(objects, from))
        return false;
    struct objects kept = {0};
    for (size_t offset = 0; offset < objects->size;) {
        term_id object = objects_next(objects, &offset);
        if (object != from || to)
            objects_add(&kept, NULL, object == from ? to : object, OBJECTS_MAX);
        if (offset <= objects->own_size)
            kept.own_size = kept.size;
    }
    objects_free(objects, NULL);
    *objects = kept;
    return true;
}
