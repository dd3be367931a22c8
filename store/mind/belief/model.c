#include "store/mind/belief/model.h"

struct model *model_open(struct world *world, struct beliefs *beliefs, term_id subject)
{
    struct model *model = sorted_map_open(&beliefs->models, sizeof *model, &world->terms, subject);
    if (model->size == 0)
        model->news_day = MODEL_NO_NEWS;
    return model;
}

void model_close(struct world *world, struct beliefs *beliefs, struct model *model)
{
    if (model->held_count > 0)
        return;
    for (uint32_t offset = 0; offset < model->size;
         offset += packed_facet_head(model->facets + offset).size) {
        packed_facet_release(&world->terms, model->facets + offset);
        beliefs->facet_count--;
    }
    heap_free(&world->heap, model->facets);
    sorted_map_remove(&beliefs->models, sizeof *model, &world->terms, model);
}

bool facet_next_of(struct facet_cursor *at, term_id attr)
{
    // It copies only the head that it stops at.
    uint32_t offset = at->offset + at->head.size;
    for (uint32_t end = at->model ? at->model->size : 0; offset < end;) {
        const uint8_t *packed = at->model->facets + offset;
        if (packed_facet_head(packed).attr == attr)
            break;
        offset += packed_facet_head(packed).size;
    }
    at->offset = offset;
    at->head.size = 0;
    return facet_next(at);
}

bool facet_find_held(struct facet_cursor *at, term_id attr, term_id value)
{
    while (value && facet_next_of(at, attr)) {
        if (at->head.believed.value == value)
            return true;
    }
    return false;
}

// `step` is 1 or -1.
static void count(struct world *world, struct beliefs *beliefs, struct model *model,
                  const struct facet_head *head, int step)
{
    int held = head->believed.value ? step : 0;
    beliefs->facet_count += (uint32_t)step;
    beliefs->pinned_count += (uint32_t)(head->flags & FACET_PINNED ? held : 0);
    beliefs->held_count += (uint32_t)held;
    model->held_count += (uint32_t)held;
    world->facet_count += (size_t)held;
}

// Puts `size` bytes of room in place of the facet at the cursor, if there is one.
static struct model *splice(struct world *world, struct beliefs *beliefs, struct facet_cursor *at,
                            uint32_t size)
{
    struct model *model = (struct model *)at->model;
    if (at->head.size > 0) {
        packed_facet_release(&world->terms, model->facets + at->offset);
        count(world, beliefs, model, &at->head, -1);
    }
    uint32_t rest = at->offset + at->head.size;
    HEAP_RESERVE(&world->heap, model->facets, model->capacity, model->size - at->head.size + size);
    if (size != at->head.size)
        memmove(model->facets + at->offset + size, model->facets + rest, model->size - rest);
    model->size += size - at->head.size;
    return model;
}

void model_store(struct world *world, struct beliefs *beliefs, struct facet_cursor *at,
                 const struct facet *facet)
{
    uint8_t packed[PACKED_FACET_MAX];
    uint32_t size = (uint32_t)packed_facet_write(&world->terms, facet, packed);
    struct model *model = splice(world, beliefs, at, size);
    memcpy(model->facets + at->offset, packed, size);
    at->head = packed_facet_head(packed);
    count(world, beliefs, model, &at->head, 1);
}

void model_remove(struct world *world, struct beliefs *beliefs, struct facet_cursor *at)
{
    splice(world, beliefs, at, 0);
    at->head.size = 0;
}

bool model_confirm(struct world *world, const struct rules *rules, struct facet_cursor *at,
                   const struct evidence *piece)
{
    struct model *model = (struct model *)at->model;
    uint8_t added[PACKED_PIECE_MAX];
    int size = packed_facet_confirm(world, rules, model->facets + at->offset, piece, added);
    if (size > 0) {
        uint32_t end = at->offset + at->head.size;
        HEAP_RESERVE(&world->heap, model->facets, model->capacity, model->size + (uint32_t)size);
        memmove(model->facets + end + size, model->facets + end, model->size - end);
        memcpy(model->facets + end, added, (size_t)size);
        model->size += (uint32_t)size;
    }
    at->head = packed_facet_head(model->facets + at->offset);
    return size >= 0;
}

bool model_trim(struct world *world, struct model *model, const struct rules *rules)
{
    uint32_t kept = 0;
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
        size_t size = packed_facet_trim(&world->terms, model->facets + at.offset, rules);
        if (kept != at.offset)
            memmove(model->facets + kept, model->facets + at.offset, size);
        kept += (uint32_t)size;
    }
    bool any = kept < model->size;
    model->size = kept;
    model->facets = heap_trim(&world->heap, model->facets, &model->capacity, model->size, 1);
    return any;
}

void models_rewrite(struct world *world, struct beliefs *beliefs, facet_editor *edit, void *context)
{
    for (uint32_t i = beliefs->models.count; i-- > 0;) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            struct facet facet;
            facet_read(&at, &facet);
            if (edit(&facet, context))
                model_store(world, beliefs, &at, &facet);
            else
                model_remove(world, beliefs, &at);
        }
        model_close(world, beliefs, model_at(beliefs, i));
    }
}
