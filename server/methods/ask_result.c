// Renders a reply: its words, and its query as a method's name, arguments and result.
#include "server/methods/answers.h"
#include "server/methods/ask.h"
#include "server/methods/results.h"

static const char *const method_names[] = {
    [QUERY_RECALL] = "recall",   [QUERY_STORY] = "story",       [QUERY_BRIEF] = "brief",
    [QUERY_WHEN] = "when",       [QUERY_WHERE] = "where",       [QUERY_WHY] = "why",
    [QUERY_USUAL] = "associate", [QUERY_BELIEVES] = "believes", [QUERY_OPINION] = "opinion",
    [QUERY_SHORT_TERM] = "stm",
};

static void add_text(struct pack_map *args, const char *key, struct text text)
{
    if (text.size > 0)
        pack_text(pack_key(args, key), text);
}

static void add_args(struct pack_map *args, const struct reply *reply, struct text listener)
{
    const struct query *query = &reply->query;
    result_term(args, "npc", &reply->voice->world->terms, reply->voice->npc->id);
    add_text(args, "when", query->when);
    if (query->when.size == 0 && query->period.from > -TICKS_FOREVER)
        pack_int(pack_key(args, "from"), query->period.from);
    if (query->when.size == 0 && query->period.to < TICKS_FOREVER)
        pack_int(pack_key(args, "to"), query->period.to);
    add_text(args, "about", query->about);
    add_text(args, "actor", query->actor);
    add_text(args, query->kind == QUERY_OPINION ? "of" : "subject", query->subject);
    if (query->vias)
        pack_string(pack_key(args, "via"), via_names[__builtin_ctz(query->vias)]);
    if (query->limit)
        pack_int(pack_key(args, query->kind == QUERY_STORY   ? "sentences"
                                : query->kind == QUERY_BRIEF ? "max_bytes"
                                                             : "limit"),
                 (int64_t)query->limit);
    if (query->episode)
        pack_int(pack_key(args, "episode"), (int64_t)query->episode);
    if (query->part) {
        pack_string(pack_key(args, "bag"), bag_names[BAG_USUAL]);
        pack_string(pack_key(args, "part"), query->part->name);
    }
    if (query->kind == QUERY_STORY || query->kind == QUERY_BRIEF) {
        bool is_first = reply->voice->agreement == AGREE_FIRST;
        pack_string(pack_key(args, "person"), is_first ? "first" : "third");
        add_text(args, "listener", listener);
    }
}

static void add_period(struct call *call, const struct period *period)
{
    if (period->from <= -TICKS_FOREVER || period->to >= TICKS_FOREVER)
        return;
    struct pack_map map = pack_map(pack_key(&call->result, "period"));
    pack_int(pack_key(&map, "from"), period->from);
    pack_int(pack_key(&map, "to"), period->to);
}

static void add_words(struct call *call, const struct reply *reply)
{
    const struct query *query = &reply->query;
    // A fresh voice, as the reply's has already named the NPC.
    struct voice voice =
        voice_of(call->world, reply->voice->npc, reply->voice->agreement == AGREE_FIRST);
    if (query->kind == QUERY_STORY)
        answer_story(call, &voice, (struct story_query){query->period, .sentences = query->limit},
                     query->about);
    else
        answer_brief(call, &voice, (struct brief_query){query->limit}, query->about);
    voice_close(&voice);
}

static void add_result(struct call *call, const struct reply *reply)
{
    const struct query *query = &reply->query;
    const struct entity *npc = reply->voice->npc;
    size_t limit = query->limit ? query->limit : CALL_DEFAULT_PAGE_SIZE;
    term_id subject = terms_find(&call->world->terms, TERM_ID, query->subject);
    struct episode episode;
    switch (query->kind) {
    case QUERY_RECALL:
        answer_recall(call, npc,
                      &(struct recall_query){query->period, 0, query->about, query->actor,
                                             query->vias, RECALL_FROM_THE_START, limit});
        break;
    case QUERY_STORY:
    case QUERY_BRIEF:
        add_words(call, reply);
        break;
    case QUERY_WHEN:
        answer_when(call, npc, query->about, limit);
        break;
    case QUERY_WHERE:
        answer_where(call, npc, subject, 0, &query->period, limit);
        break;
    case QUERY_WHY:
        if (history_find(&npc->mind->history, query->episode, &episode))
            answer_why(call, npc, &episode);
        break;
    case QUERY_USUAL:
        answer_associate(call, npc, (struct bag){BAG_USUAL}, &(struct cues){query->part}, limit);
        break;
    case QUERY_BELIEVES:
        answer_believes(call, npc, &(struct belief_query){subject, .limit = limit});
        break;
    case QUERY_OPINION:
        answer_opinion(call, npc, subject, limit);
        break;
    case QUERY_SHORT_TERM:
        answer_stm(call, npc, limit);
        break;
    }
}

struct pack_map ask_begin_result(struct call *call, struct text text, struct text thread,
                                 const char *method)
{
    pack_text(pack_key(&call->result, "text"), text);
    pack_text(pack_key(&call->result, "thread"), thread);
    pack_string(pack_key(&call->result, "method"), method);
    return pack_map(pack_key(&call->result, "args"));
}

void ask_render(struct call *call, const struct reply *reply, struct text listener)
{
    struct buffer thread = {0};
    reply_put_thread(reply, &thread);
    struct pack_map args = ask_begin_result(call, buffer_text(&reply->text), buffer_text(&thread),
                                            method_names[reply->query.kind]);
    buffer_close(&thread);
    add_args(&args, reply, listener);
    add_period(call, &reply->query.period);
    struct call inner = *call;
    inner.result = pack_map(pack_key(&call->result, "result"));
    add_result(&inner, reply);
}
