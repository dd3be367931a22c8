// see, where and stm: what an NPC notices, and where it thinks things are.
#include "server/methods/answers.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "store/queries.h"

static void pack_lead(struct pack *out, const struct world *world, const struct lead *lead)
{
    struct pack_map map = pack_map(out);
    result_term(&map, "subject", &world->terms, lead->subject);
    result_term(&map, "place", &world->terms, lead->place);
    result_term(&map, "state", &world->terms, lead->state);
    pack_int(pack_key(&map, "t"), lead->t);
    pack_double(pack_key(&map, "trust"), search_trust(world, lead));
    pack_string(pack_key(&map, "via"), via_names[lead->via]);
}

// Closes the shortlist.
static void add_leads(struct call *call, const char *key, struct shortlist *leads)
{
    const struct lead *items = shortlist_finish(leads);
    struct pack_list list = pack_list(pack_key(&call->result, key));
    while (list.count < leads->count && !call_page_is_full(call)) {
        const struct lead *lead = &items[list.count];
        pack_lead(pack_item(&list), call->world, lead);
    }
    shortlist_close(leads);
}

static void keep_noticed(void *context, term_id object)
{
    BUFFER_PUSH(&((struct call *)context)->service->text, object);
}

static void add_suggestions(struct call *call, struct term_list noticed)
{
    struct pack_list suggests = pack_list(pack_key(&call->result, "suggests"));
    struct keymap given = keymap_of(0);
    for (uint32_t i = 0; i < noticed.count; i++) {
        struct term_list tasks = profile_affords(truth_profile(call->world, noticed.ids[i]));
        for (uint32_t j = 0; j < tasks.count; j++) {
            if (keymap_add(&given, tasks.ids[j]) == suggests.count)
                pack_text(pack_item(&suggests), terms_text(&call->world->terms, tasks.ids[j]));
        }
    }
    keymap_close(&given);
}

enum outcome handle_see(struct call *call)
{
    struct terms *terms = &call->world->terms;
    struct write write = {.kind = WRITE_SEE};
    struct look *look = &write.look;
    look->npc = call_term(call, ARG_npc, TERM_ID);
    look->place = call_term(call, ARG_place, TERM_ID);
    look->sought_object = call_term(call, ARG_looking_for, TERM_ID);
    look->sought_task = call_term(call, ARG_looking_for, TERM_LABEL);
    const union arg *objects = &call->args->value[ARG_objects];
    look->thing_count = (uint32_t)objects->attributes.count;
    look->things = call_array(call, look->thing_count, sizeof *look->things);
    for (uint32_t i = 0; i < look->thing_count; i++) {
        look->things[i].id = terms_borrow(terms, TERM_ID, objects->attributes.items[i].name);
        look->things[i].state = terms_borrow(terms, TERM_LABEL, objects->attributes.items[i].value);
    }
    struct buffer *kept = &call->service->text;
    kept->size = 0;
    call->feed.noticed = keep_noticed;
    enum outcome outcome = call_submit(call, &write);
    if (outcome != OUTCOME_ANSWERED || !call_wants_result(call))
        return outcome;

    struct term_list noticed = {BUFFER_ITEMS(kept, term_id), (uint32_t)BUFFER_COUNT(kept, term_id)};
    result_terms(&call->result, "noticed", terms, noticed);
    add_suggestions(call, noticed);
    if (look->remembered.subject)
        pack_lead(pack_key(&call->result, "remembered"), call->world, &look->remembered);
    else
        pack_nil(pack_key(&call->result, "remembered"));
    return OUTCOME_ANSWERED;
}

void answer_where(struct call *call, const struct entity *npc, term_id subject, term_id task,
                  const struct period *period, size_t limit)
{
    struct quarry quarry = quarry_of(call->world, npc, subject, task);
    struct shortlist leads = search_shortlist(limit);
    search_sightings(npc, &quarry, period, &leads);
    inquiry_whereabouts(call->world, npc, subject, period, &leads);
    quarry_close(&quarry);
    add_leads(call, "sightings", &leads);
}

// An object's id goes when nobody remembers it, so one that is unknown is no error here.
static enum outcome serve_where(struct call *call, const struct entity *npc)
{
    bool by_task = call->args->given[ARG_for];
    if (by_task == call->args->given[ARG_subject]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "subject", "`where` needs `subject` or `for`%s",
                 by_task ? ", but not both" : "");
        return OUTCOME_REFUSED;
    }
    struct period period;
    if (!read_period(call, &period))
        return OUTCOME_REFUSED;
    answer_where(call, npc, call_term(call, ARG_subject, TERM_ID),
                 call_term(call, ARG_for, TERM_LABEL), &period, call_page_size(call));
    return OUTCOME_ANSWERED;
}

enum outcome handle_where(struct call *call)
{
    return call_about(call, ARG_npc, serve_where);
}

void answer_stm(struct call *call, const struct entity *npc, size_t limit)
{
    for (int memory = 0; memory <= 1; memory++) {
        struct shortlist leads = search_shortlist(limit);
        search_field(call->world, npc, memory, &leads);
        add_leads(call, memory ? "memory" : "perception", &leads);
    }
    struct graph graph;
    graph_open(&graph, call->world, npc);
    for (enum via via = VIA_SELF; via <= VIA_SAW; via++) {
        struct recollection field = recall_field(call->world, npc, via, limit);
        result_episodes(call, pack_key(&call->result, via == VIA_SELF ? "tasks" : "others"), npc,
                        &graph, &field);
        recollection_close(&field);
    }
    graph_close(&graph);
}

static enum outcome serve_stm(struct call *call, const struct entity *npc)
{
    answer_stm(call, npc, call_page_size(call));
    return OUTCOME_ANSWERED;
}

enum outcome handle_stm(struct call *call)
{
    return call_about(call, ARG_npc, serve_stm);
}
