// say, search and pin: what was said, in its own words.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "server/methods/said.h"
#include "store/language.h"

#define DEFAULT_HITS 10
#define SCORE_STEPS 1e4

enum outcome handle_say(struct call *call)
{
    if (call->args->given[ARG_to] && !said_check_two(call, ARG_to))
        return OUTCOME_REFUSED;
    struct write write = {.kind = WRITE_SAY};
    struct speaking *speaking = &write.speaking;
    speaking->npc = call_term(call, ARG_npc, TERM_ID);
    speaking->to = call_term(call, ARG_to, TERM_ID);
    speaking->place = call_term(call, ARG_place, TERM_ID);
    speaking->key = call_term(call, ARG_key, TERM_KEY);
    speaking->overhearers =
        call_terms(call, ARG_overheard_by, TERM_ID, &speaking->overhearer_count);
    speaking->text = call_text(call, ARG_text);
    speaking->vector = read_vector(call);
    speaking->is_rated = call->args->given[ARG_importance];
    speaking->importance = read_fraction(call, ARG_importance);
    speaking->pinning = read_flag_change(call, ARG_pinned);
    speaking->secrecy = read_flag_change(call, ARG_secret);
    enum outcome outcome = call_submit(call, &write);
    if (write.result)
        pack_int(pack_key(&call->result, "id"), (int64_t)write.result);
    else
        pack_nil(pack_key(&call->result, "id"));
    return outcome;
}

enum outcome handle_pin(struct call *call)
{
    struct write write = {.kind = WRITE_PIN};
    if (!read_episode_of_npc(call, &write.pinning.episode))
        return OUTCOME_REFUSED;
    write.pinning.npc = call_term(call, ARG_npc, TERM_ID);
    write.pinning.is_pinned = read_flag_change(call, ARG_pinned) != FLAG_OFF;
    enum outcome outcome = call_submit(call, &write);
    pack_int(pack_key(&call->result, "id"), (int64_t)write.pinning.episode);
    return outcome;
}

// A period that is counted from a deed could give a secret one away.
static bool read_search_period(struct call *call, const struct entity *npc, struct period *period)
{
    return call->args->given[ARG_listener] ? read_period(call, period)
                                           : read_period_of(call, npc, period);
}

static enum outcome serve_search(struct call *call, const struct entity *npc)
{
    const bool *given = call->args->given;
    if (!given[ARG_query] && !given[ARG_vector] && !given[ARG_when] && !given[ARG_from] &&
        !given[ARG_to]) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "query",
                 "`search` needs `query`, `vector` or a period");
        return OUTCOME_REFUSED;
    }
    struct search_query query = {
        call_text(call, ARG_query), .listener = call_term(call, ARG_listener, TERM_ID),
        .is_guarded = given[ARG_listener], .limit = call_limit(call, DEFAULT_HITS)};
    if (!read_search_period(call, npc, &query.period) || !read_vector_of(call, npc, &query.vector))
        return OUTCOME_REFUSED;
    struct search search = search_mind(call->world, npc, &query);
    struct pack_list hits = pack_list(pack_key(&call->result, "hits"));
    for (size_t i = 0; i < search.count && !call_page_is_full(call); i++) {
        struct pack_map map = pack_map(pack_item(&hits));
        struct episode episode = search_episode(&search, &search.hits[i]);
        result_episode(pack_key(&map, "episode"), call, npc, &episode, false);
        pack_double(pack_key(&map, "score"),
                    ceil(search.hits[i].score * SCORE_STEPS) / SCORE_STEPS);
    }
    search_close(&search);
    return OUTCOME_ANSWERED;
}

enum outcome handle_search(struct call *call)
{
    return call_about(call, ARG_npc, serve_search);
}
