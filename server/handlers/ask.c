// ask: a question in English, answered through the query that it stands for.
#include "server/handlers/results.h"
#include "server/service/job.h"
#include "store/words/question.h"
#include "store/words/timeline.h"
#include "store/words/when.h"
#include "store/world/roster.h"

#include <strings.h>

#define TIMELINE_EPISODES 1000
#define LISTED_CANDIDATES 12

// Finding a display name reads the whole world, so it is a job.
struct name_search {
    struct job job;
    struct buffer who, when;
    struct roster roster;
    bool dropped_article;
};

static enum outcome answer(struct call *call, const struct entity *npc, struct text when)
{
    struct world *world = call->world;
    struct recall_query query = {.period = PERIOD_ALL_TIME,
                                 .vias = 1U << VIA_SELF,
                                 .after = RECALL_FROM_THE_START,
                                 .limit = TIMELINE_EPISODES};
    struct fault fault;
    if (when.size > 0 &&
        !when_parse(&world->rules->calendar, world->clock, when, &query.period, &fault))
        return call_refuse_for(call, &fault);

    pack_string(pack_key(&call->result, "method"), "recall");
    struct pack_map args = pack_map(pack_key(&call->result, "args"));
    result_term(&args, "npc", &world->terms, npc->id);
    if (when.size > 0)
        pack_span(pack_key(&args, "when"), span_from(when));
    pack_string(pack_key(&args, "via"), via_names[VIA_SELF]);
    pack_int(pack_key(&args, "limit"), TIMELINE_EPISODES);

    struct recollection recollection = recall_episodes(world, npc, &query);
    struct pack_map result = pack_map(pack_key(&call->result, "result"));
    size_t shown = result_recollection(call, &result, npc, &query, &recollection);
    recollection.more |= shown < recollection.count;
    recollection.count = shown;
    struct buffer text = {0};
    timeline_put(world, npc, when, &recollection, &text);
    pack_span(pack_key(&call->result, "text"), span_from(buffer_text(&text)));
    buffer_close(&text);
    recollection_close(&recollection);
    return OUTCOME_ANSWERED;
}

static enum outcome refuse_ambiguous(struct call *call, struct name_search *search,
                                     const struct roster_entry *found)
{
    const struct roster *roster = &search->roster;
    rpc_fail(call->error, RPC_AMBIGUOUS, "question",
             "\"%.*s\" could be %zu NPCs; ask by id: ", TEXT_QUOTE(buffer_text(&search->who)),
             roster->total);
    for (size_t i = 0; i < roster->found.count; i++)
        rpc_explain(call->error, "%s%.*s", i > 0 ? ", " : "", TEXT_QUOTE(found[i].id));
    if (roster->total > roster->found.count)
        rpc_explain(call->error, " and more, which `npcs` lists");
    return OUTCOME_REFUSED;
}

// "The baker" may be somebody's name, so the article only goes on a second try.
static bool retry_without_article(struct name_search *search)
{
    struct text who = buffer_text(&search->who);
    size_t size = strlen("the ");
    if (search->dropped_article || who.size <= size || strncasecmp(who.data, "the ", size) != 0)
        return false;
    search->dropped_article = true;
    roster_close(&search->roster);
    roster_init(&search->roster, ROSTER_WHOLE, (struct text){who.data + size, who.size - size},
                text_of(""), LISTED_CANDIDATES);
    return true;
}

static enum outcome step_search(struct job *job, struct call *call)
{
    struct name_search *search = (struct name_search *)job;
    if (!roster_step(&search->roster, call->world) ||
        (search->roster.total == 0 && retry_without_article(search)))
        return OUTCOME_WORKING;
    const struct roster_entry *found = shortlist_finish(&search->roster.found);
    if (search->roster.total == 1)
        return answer(call, world_visit(call->world, found->entity), buffer_text(&search->when));
    if (search->roster.total > 1)
        return refuse_ambiguous(call, search, found);
    rpc_fail(call->error, RPC_UNKNOWN_NPC, "question",
             "nobody in this world has the id or the name \"%.*s\"; `npcs` lists who is there",
             TEXT_QUOTE(buffer_text(&search->who)));
    return OUTCOME_REFUSED;
}

static void close_search(struct job *job, struct service *service)
{
    (void)service;
    struct name_search *search = (struct name_search *)job;
    buffer_close(&search->who);
    buffer_close(&search->when);
    roster_close(&search->roster);
}

static enum outcome answer_as_hearer(struct call *call, const struct question *question)
{
    if (!call->args->given[ARG_npc]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "npc",
                 "the question says \"%.*s\", so `npc` must say who that is",
                 TEXT_QUOTE(question->who));
        return OUTCOME_REFUSED;
    }
    term_id id;
    enum outcome outcome = call_find_id(call, ARG_npc, &id);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    struct entity stand_in;
    return answer(call, call_visit(call, id, &stand_in), question->when);
}

enum outcome handle_ask(struct call *call)
{
    static const struct job_type type = {sizeof(struct name_search), step_search, close_search,
                                         .blocks = true};
    struct question question;
    struct fault fault;
    if (!question_parse(&call->world->rules->calendar, call_text(call, ARG_question), &question,
                        &fault))
        return call_refuse_for(call, &fault);
    if (question_is_about_hearer(&question))
        return answer_as_hearer(call, &question);
    struct entity *npc = world_find(call->world, question.who);
    if (npc)
        return answer(call, world_visit(call->world, npc), question.when);

    struct name_search *search = job_start(call, &type);
    buffer_add(&search->who, question.who);
    buffer_add(&search->when, question.when);
    roster_init(&search->roster, ROSTER_WHOLE, question.who, text_of(""), LISTED_CANDIDATES);
    return OUTCOME_WORKING;
}
