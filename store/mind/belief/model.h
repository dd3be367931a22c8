// Finding, storing and dropping the facets of an NPC's mental models.
#pragma once

#include "store/mind/belief/beliefs.h"
#include "store/mind/belief/packed_facet.h"

#define MODEL_NO_NEWS (-TICKS_FOREVER)

// NULL if the NPC holds nothing about the subject.
static inline struct model *model_find(const struct world *world, const struct entity *npc,
                                       term_id subject)
{
    return sorted_map_find(&beliefs_of(npc)->models, sizeof(struct model), &world->terms, subject);
}

static inline struct model *model_at(const struct beliefs *beliefs, uint32_t index)
{
    return (struct model *)beliefs->models.records + index;
}

// Finds the model, or adds an empty one. That may move the others.
struct model *model_open(struct world *world, struct beliefs *beliefs, term_id subject);

// Drops the model if it holds nothing. That moves the later ones.
void model_close(struct world *world, struct beliefs *beliefs, struct model *model);

// The same for all of them, in one pass.
void models_close(struct world *world, struct beliefs *beliefs);

static inline struct facet_names model_names(const struct model *model)
{
    return (struct facet_names){&model->names->ids, &model->names->labels};
}

// for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);)
struct facet_cursor {
    const struct model *model; // may be NULL
    uint32_t offset;
    struct facet_head head; // its size is 0 before the first facet and past the last
};

static inline struct facet_cursor facet_cursor_in(const struct model *model)
{
    return (struct facet_cursor){model};
}

static inline const uint8_t *facet_bytes(const struct facet_cursor *at)
{
    return at->model->facets.data + at->offset;
}

__attribute__((always_inline)) static inline bool facet_next(struct facet_cursor *at)
{
    at->offset += at->head.size;
    at->head.size = 0;
    if (!at->model || at->offset >= at->model->facets.size)
        return false;
    at->head = packed_facet_head(facet_bytes(at), &at->model->names->labels);
    return true;
}

// Steps to the next facet of that attribute.
bool facet_next_of(struct facet_cursor *at, term_id attr);

// Steps to the facet in which that value is believed.
bool facet_find_held(struct facet_cursor *at, term_id attr, term_id value);

static inline void facet_read(const struct facet_cursor *at, struct facet *facet)
{
    packed_facet_read(model_names(at->model), facet_bytes(at), facet);
}

// Both act at the cursor, and leave it fit to go on. Past the last facet, a store appends.
void model_store(struct world *world, struct beliefs *beliefs, struct facet_cursor *at,
                 const struct facet *facet);
void model_remove(struct world *world, struct beliefs *beliefs, struct facet_cursor *at);

// The quick way to weigh a piece for the value that is believed at the cursor. False if it cannot
// be taken, and nothing has changed.
bool model_confirm(struct world *world, const struct rules *rules, struct facet_cursor *at,
                   const struct evidence *piece);

// Trims the evidence of the facet at the cursor. True if any went.
bool model_trim(struct world *world, const struct rules *rules, struct facet_cursor *at);

// For reading a row: takes in an empty model's facets, and gives whether they are sound.
bool model_adopt(struct world *world, struct beliefs *beliefs, struct model *model,
                 struct text facets, name_number someone);

// Reading a model hops from one facet to the next, which the processor cannot foresee.
static inline void model_prefetch(const struct model *model)
{
    if (model)
        prefetch_bytes(model->facets.data, model->facets.size);
}

// Takes every facet through an editor, which may put in any term that stays held until the end.
// False drops the facet, and models that are left with nothing go.
typedef bool facet_editor(struct facet *facet, void *context);
void models_rewrite(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                    void *context);
