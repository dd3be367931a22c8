#include "store/engine/trace.h"

#include "store/engine/sweep.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/speech/retelling.h"
#include "store/names/spelling.h"

static int by_position(const void *first, const void *second)
{
    const struct holder_position *a = first;
    const struct holder_position *b = second;
    int order = a->t != b->t ? ORDER(a->t, b->t) : text_compare(a->npc, b->npc);
    return order ? order : text_compare(a->value, b->value);
}

void trace_init(struct trace *trace, const struct trace_query *query)
{
    *trace = (struct trace){*query, .scan.reads_minds = true,
                            .found = SHORTLIST(struct holder, query->limit + 1, by_position)};
    struct text mention = query->attr.data ? query->subject : query->key;
    if (!query->episode && mention.size <= NAME_MAX_BYTES)
        spelling_add(&trace->scan.mentions, mention);
}

void trace_close(struct trace *trace, struct world *world)
{
    scan_close(&trace->scan);
    terms_release_held(&world->terms, &trace->held);
    shortlist_close(&trace->found);
}

static void offer(struct trace *trace, struct terms *terms, term_id npc, term_id value,
                  struct evidence first, struct holder_past past)
{
    struct holder holder = {.npc = npc, value, evidence_in_truth(first), past};
    if (!holder.first.origin.npc)
        holder.first.origin.npc = npc;
    holder.position = (struct holder_position){holder.first.t, terms_text(terms, npc),
                                               terms_text(terms, holder.value)};
    if (trace->query.value.data && !text_equal(holder.position.value, trace->query.value))
        return;
    trace->total++;
    if (by_position(&holder.position, &trace->query.after) <= 0 ||
        !shortlist_would_take(&trace->found, &holder))
        return;
    term_id named[] = {npc,
                       holder.value,
                       holder.first.place,
                       holder.first.source,
                       holder.first.origin.npc,
                       past.closest.teller,
                       past.before.value,
                       past.before.source};
    terms_hold(terms, &trace->held, (struct term_list){named, COUNT_OF(named)});
    shortlist_offer(&trace->found, &holder);
}

// `deed` is NULL for a belief.
static struct holder_past past_of(const struct world *world, const struct entity *npc,
                                  const struct facet *facet, unsigned candidate,
                                  const struct episode *deed)
{
    const struct evidence *first = facet_first_piece(facet, candidate);
    struct holder_past past = {
        candidate > 0, facet->flags & FACET_MEMBER,
        tenure_of(facet, candidate, world_rules_of(world, npc), world->clock),
        .before.t = first->t};
    if (evidence_is_lapse(first->type)) {
        past.before.source = first->source;
        past.before.value =
            candidate == 0 && (facet->flags & FACET_SLIPPED) ? facet->predecessor : 0;
    }
    if (deed && deed->via == VIA_HEARD && first == facet->pieces)
        past.before.t = min_i64(first->t, deed->heard_at);
    if (deed && candidate == 0)
        past.closest = rumour_source_of(npc, deed->id);
    return past;
}

static void offer_values(struct trace *trace, struct world *world, const struct entity *npc,
                         const struct facet *facet, const struct episode *deed)
{
    bool with_past = trace->query.with_past;
    for (unsigned i = 0; i < (with_past ? facet->candidate_count : 1); i++)
        offer(trace, &world->terms, npc->id, facet->candidates[i].value,
              *facet_first_piece(facet, i),
              with_past ? past_of(world, npc, facet, i, deed) : (struct holder_past){0});
}

static void look_for_line(struct trace *trace, struct world *world, const struct entity *npc)
{
    const struct kept_line *line = trace->query.episode
                                       ? speech_find(speech_of(npc), trace->query.episode)
                                       : speech_find_key(speech_of(npc), trace->query.key);
    trace->known |= line != NULL;
    if (!line)
        return;
    struct evidence grounds = retelling_grounds(npc, line);
    offer(trace, &world->terms, npc->id, line->saying->setting.speaker, grounds,
          (struct holder_past){.tenure = {grounds.t, TICKS_FOREVER}, .before.t = grounds.t});
}

static void look_for_deed(struct trace *trace, struct world *world, const struct entity *npc)
{
    struct episode episode;
    if (trace->query.episode ? !history_find(&npc->mind->history, trace->query.episode, &episode)
                             : !recall_by_key(world, npc, trace->query.key, &episode)) {
        look_for_line(trace, world, npc);
        return;
    }
    trace->known = true;
    struct facet culprit;
    rumour_read_culprit(npc, &episode, world_rules_of(world, npc), world->today, &culprit);
    offer_values(trace, world, npc, &culprit, &episode);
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
        facet_age(&facet, world_rules_of(world, npc), world->today);
        offer_values(trace, world, npc, &facet, NULL);
    }
}

static int64_t look_in(void *context, struct world *world, struct entity *npc)
{
    struct trace *trace = context;
    (trace->query.attr.data ? look_for_belief : look_for_deed)(trace, world, npc);
    return effort_of_mind(npc) / 8;
}

enum scan_state trace_step(struct trace *trace, struct world *world)
{
    return scan_step(&trace->scan, world, look_in, trace);
}
