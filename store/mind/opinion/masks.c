#include "store/mind/opinion/masks.h"

static term_id label_in_use(const struct world *world, const struct entity *npc, struct text text)
{
    const struct name_table *labels = &beliefs_of(npc)->names.labels;
    term_id label = labels->count > 0 ? terms_find(&world->terms, TERM_LABEL, text) : 0;
    return label && name_table_find(labels, label) ? label : 0;
}

term_id masks_attribute(const struct world *world, const struct entity *npc)
{
    return label_in_use(world, npc, IDENTITY);
}

static bool has_first_hand_evidence(const struct facet_cursor *at)
{
    struct facet facet;
    facet_read(at, &facet);
    return facet_has_evidence(&facet, 0, EVIDENCE_OBSERVATION) ||
           facet_has_evidence(&facet, 0, EVIDENCE_IMPLANT);
}

// Of any wearer if the label is 0.
static struct buffer list_masks(const struct entity *npc, term_id attr, term_id wearer)
{
    struct buffer masks = {0};
    for (uint32_t i = 0; attr && i < beliefs_of(npc)->models.count; i++) {
        struct facet_cursor at = facet_cursor_in(model_at(beliefs_of(npc), i));
        while (facet_next_of(&at, attr)) {
            term_id value = at.head.believed.value;
            if (!value || (wearer && value != wearer))
                continue;
            struct mask mask = {at.model->subject.id, has_first_hand_evidence(&at), value};
            BUFFER_PUSH(&masks, mask);
        }
    }
    return masks;
}

struct buffer masks_of(const struct world *world, const struct entity *npc, term_id wearer)
{
    term_id attr = masks_attribute(world, npc);
    term_id label = attr ? label_in_use(world, npc, terms_text(&world->terms, wearer)) : 0;
    return label ? list_masks(npc, attr, label) : (struct buffer){0};
}

struct buffer masks_of_all(const struct world *world, const struct entity *npc)
{
    return list_masks(npc, masks_attribute(world, npc), 0);
}
