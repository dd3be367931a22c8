#include "store/disk/saves.h"

#include "store/base/heap.h"

void saves_close(struct saves *saves)
{
    for (uint32_t i = 0; i < saves->count; i++)
        buffer_close(&saves->items[i].name);
    heap_free(NULL, saves->items);
    *saves = (struct saves){0};
}

const struct save *saves_find(const struct saves *saves, struct text name)
{
    for (uint32_t i = 0; i < saves->count; i++) {
        if (text_equal(buffer_text(&saves->items[i].name), name))
            return &saves->items[i];
    }
    return NULL;
}

void saves_remove(struct saves *saves, struct text name)
{
    const struct save *save = saves_find(saves, name);
    if (!save)
        return;
    size_t place = (size_t)(save - saves->items);
    buffer_close(&saves->items[place].name);
    array_close_gap(saves->items, &saves->count, place, sizeof *save);
}

struct save *saves_add(struct saves *saves, struct text name, int64_t clock, int64_t generation)
{
    saves_remove(saves, name);
    HEAP_RESERVE(NULL, saves->items, saves->capacity, saves->count + 1);
    struct save *save = &saves->items[saves->count++];
    *save = (struct save){.clock = clock, .generation = generation};
    buffer_add(&save->name, name);
    return save;
}
