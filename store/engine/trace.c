#include "store/engine/trace.h"

#include "store/engine/sweep.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/episodic/recall.h"

#define MINDS_A_STEP 64

static int by_position(const void *first, const void *second)
{
    const struct holder_position *a = first;
    const struct holder_position *b = second;
    int order = a->t != b->t ? ORDER(a->t, b->t) : text_compare(a->npc, b->npc);
    return order ? order : text_compare(a->value, b->value);
}

void trace_init(struct trace *trace, const struct trace_query *query)
{
    *trace =
        (struct trace){*query, .found = SHORTLIST(struct holder, query->limit + 1, by_position)};
}

void trace_close(struct trace *trace, struct world *world)
{
    const term_id *held = BUFFER_ITEMS(&trace->held, const term_id);
    for (size_t i = 0; i < BUFFER_COUNT(&trace->held, term_id); i++)
        terms_release(&world->terms, held[i]);
    buffer_close(&trace->held);
    shortlist_close(&trace->found);
}

static void offer(struct trace *trace, struct terms *terms, term_id npc, const struct facet *facet)
{
    struct holder holder = {
        .npc = npc, facet_value(facet), evidence_in_truth(*facet_first_piece(facet, 0))};
    if (!holder.first.origin.npc)
        holder.first.origin.npc = npc;
    holder.position = (struct holder_position){holder.first.t, terms_text(terms, npc),
                                               terms_text(terms, holder.value)};
    if (trace->query.value.data && !text_equal(holder.position.value, trace->query.value))
        return;
    trace->total++;
    if (by_position(&holder.position, &trace->query.after) <= 0)
        return;
    term_id named[] = {holder.value, holder.first.place, holder.first.source,
                       holder.first.origin.npc};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        terms_retain(terms, named[i]);
    buffer_add(&trace->held, (struct text){(const char *)named, sizeof named});
    shortlist_offer(&trace->found, &holder);
}

static void look_for_deed(struct trace *trace, struct world *world, const struct entity *npc)
{
    struct episode episode;
    if (trace->query.episode ? !history_find(&npc->mind->history, trace->query.episode, &episode)
                             : !recall_by_key(world, npc, trace->query.key, &episode))
        return;
    trace->known = true;
    struct facet culprit;
    rumour_read_culprit(npc, &episode, world_rules_of(world, npc), world->today, &culprit);
    offer(trace, &world->terms, npc->id, &culprit);
}

static void look_for_belief(struct trace *trace, struct world *world, const struct entity *npc)
{
    term_id subject = terms_find(&world->terms, TERM_ID, trace->query.subject);
    for (struct facet_cursor at = facet_cursor_in(model_find(world, npc, subject));
         facet_next(&at);) {
        if (!at.head.believed.value || !facet_is_named(&world->terms, &at.head, trace->query.attr))
            continue;
        struct facet facet;
        facet_read(&at, &facet);
        offer(trace, &world->terms, npc->id, &facet);
    }
}

bool trace_step(struct trace *trace, struct world *world)
{
    unsigned minds = world_is_swept(world) ? MINDS_A_STEP : 1; // a visit may bring many nights
    for (unsigned i = 0; i < minds && trace->next_entity < world->entity_count; i++) {
        const struct entity *npc = world_visit(world, world->entities[trace->next_entity++].entity);
        if (trace->query.attr.data)
            look_for_belief(trace, world, npc);
        else
            look_for_deed(trace, world, npc);
    }
    return trace->next_entity == world->entity_count;
}
