#include "store/mind/belief/model.h"

struct model *model_open(struct world *world, struct beliefs *beliefs, term_id subject)
{
    struct model *model = sorted_map_open(&beliefs->models, sizeof *model, &world->terms, subject);
    model->names = &beliefs->names;
    if (model->facets.size == 0)
        model->news_day = MODEL_NO_NEWS;
    return model;
}

static void free_forgotten_facets(struct world *world, struct beliefs *beliefs, struct model *model)
{
    for (uint32_t offset = 0; offset < model->facets.size;
         offset += (uint32_t)record_size(model->facets.data + offset)) {
        packed_facet_release(model_names(model), &world->terms, model->facets.data + offset);
        beliefs->facet_count--;
    }
    heap_free(&world->heap, model->facets.data);
}

void model_close(struct world *world, struct beliefs *beliefs, struct model *model)
{
    if (model->held_count > 0)
        return;
    free_forgotten_facets(world, beliefs, model);
    sorted_map_remove(&beliefs->models, sizeof *model, &world->terms, model);
}

void models_close(struct world *world, struct beliefs *beliefs)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        struct model *model = model_at(beliefs, i);
        if (model->held_count == 0) {
            free_forgotten_facets(world, beliefs, model);
            terms_release(&world->terms, model->subject.id);
        } else if (kept++ != i) {
            *model_at(beliefs, kept - 1) = *model;
        }
    }
    beliefs->models.count = kept;
}

bool facet_next_of(struct facet_cursor *at, term_id attr)
{
    // It unpacks only the head that it stops at.
    uint32_t offset = at->offset + at->head.size;
    for (uint32_t end = at->model ? at->model->facets.size : 0; offset < end;) {
        const uint8_t *packed = at->model->facets.data + offset;
        if (packed_facet_attr(packed, &at->model->names->labels) == attr)
            break;
        offset += (uint32_t)record_size(packed);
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
    world->totals.facets += (size_t)held;
}

// Puts a packed facet in place of the one at the cursor, if there is one.
static void splice(struct world *world, struct facet_cursor *at, const uint8_t *packed, size_t size)
{
    struct model *model = (struct model *)at->model;
    tight_bytes_splice(&model->facets, &world->heap, at->offset, at->head.size, packed, size);
    at->head = size > 0 ? packed_facet_head(packed, &model->names->labels) : (struct facet_head){0};
}

static void count_out(struct world *world, struct beliefs *beliefs, const struct facet_cursor *at)
{
    if (at->head.size == 0)
        return;
    packed_facet_release(model_names(at->model), &world->terms, facet_bytes(at));
    count(world, beliefs, (struct model *)at->model, &at->head, -1);
}

void model_store(struct world *world, struct beliefs *beliefs, struct facet_cursor *at,
                 const struct facet *facet)
{
    uint8_t packed[PACKED_FACET_MAX];
    size_t size = packed_facet_write(model_names(at->model), &world->terms, facet, packed);
    count_out(world, beliefs, at);
    splice(world, at, packed, size);
    count(world, beliefs, (struct model *)at->model, &at->head, 1);
}

void model_remove(struct world *world, struct beliefs *beliefs, struct facet_cursor *at)
{
    count_out(world, beliefs, at);
    splice(world, at, NULL, 0);
}

bool model_confirm(struct world *world, const struct rules *rules, struct facet_cursor *at,
                   const struct evidence *piece)
{
    uint8_t packed[PACKED_FACET_MAX];
    size_t size =
        packed_facet_confirm(model_names(at->model), world, rules, facet_bytes(at), piece, packed);
    if (size > 0)
        splice(world, at, packed, size);
    return size > 0;
}

bool model_trim(struct world *world, const struct rules *rules, struct facet_cursor *at)
{
    uint8_t packed[PACKED_FACET_MAX];
    size_t size = packed_facet_trim(model_names(at->model), &world->terms, facet_bytes(at), rules,
                                    INT64_MIN, packed);
    if (size > 0)
        splice(world, at, packed, size);
    return size > 0;
}

bool model_adopt(struct world *world, struct beliefs *beliefs, struct model *model,
                 struct text facets, name_number someone)
{
    const uint8_t *start = (const uint8_t *)facets.data;
    struct byte_reader reader = {start, start + facets.size};
    while (reader.at < reader.end && !reader.failed)
        packed_facet_adopt(model_names(model), someone, &reader);
    if (reader.failed)
        return false;
    tight_bytes_append(&model->facets, &world->heap, start, facets.size);
    for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);)
        count(world, beliefs, model, &at.head, 1);
    return true;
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
    }
    models_close(world, beliefs);
}
