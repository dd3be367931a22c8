// believes, who, opinion and knows: what one NPC holds about others.
#include "server/methods/answers.h"
#include "server/methods/bookmarks.h"
#include "server/methods/facets.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"
#include "store/queries.h"

void answer_believes(struct call *call, const struct entity *npc, const struct belief_query *query)
{
    struct shortlist page = inquiry_beliefs(call->world, npc, query);
    const struct belief *beliefs = shortlist_items(&page);
    struct pack_list facets = pack_list(pack_key(&call->result, "facets"));
    struct belief_position last = {0};
    for (size_t i = 0; i < page.count && i < query->limit && !call_page_is_full(call); i++) {
        result_facet(pack_item(&facets), call->world, npc->id, &beliefs[i], call_wants_truth(call));
        last = beliefs[i].position;
    }
    struct text next[] = {last.subject, last.attr, last.member};
    bookmark_put(call, next, facets.count < page.count ? COUNT_OF(next) : 0);
    shortlist_close(&page);
}

static enum outcome serve_believes(struct call *call, const struct entity *npc)
{
    struct text after[3];
    if (!bookmark_read(call, after, COUNT_OF(after)))
        return OUTCOME_REFUSED;
    struct belief_query query = {.attr = call_text(call, ARG_attr),
                                 call_wants_truth(call),
                                 {after[0], after[1], after[2]},
                                 call_page_size(call)};
    enum outcome outcome = call_find_id(call, ARG_subject, &query.subject);
    if (outcome == OUTCOME_ANSWERED)
        answer_believes(call, npc, &query);
    return outcome;
}

enum outcome handle_believes(struct call *call)
{
    return call_about(call, ARG_npc, serve_believes);
}

static enum outcome serve_who(struct call *call, const struct entity *npc)
{
    struct attribute_list description;
    description.items = read_attributes(call, ARG_attrs, &description.count);
    uint32_t described = 0;
    for (uint32_t i = 0; i < description.count; i++)
        described += description.items[i].value != 0;

    struct shortlist best = inquiry_matches(call->world, npc, description, call_page_size(call));
    const struct match *matches = shortlist_items(&best);
    pack_array(pack_key(&call->result, "matches"), best.count);
    for (size_t i = 0; i < best.count; i++) {
        struct pack_map map = pack_map(call->result.pack);
        pack_text(pack_key(&map, "subject"), matches[i].subject);
        pack_double(pack_key(&map, "score"), (double)matches[i].agreeing / described);
    }
    shortlist_close(&best);
    return OUTCOME_ANSWERED;
}

enum outcome handle_who(struct call *call)
{
    return call_about(call, ARG_npc, serve_who);
}

void answer_opinion(struct call *call, const struct entity *npc, term_id subject, size_t limit)
{
    struct opinion opinion = opinion_of(call->world, npc, subject, limit);
    pack_double(pack_key(&call->result, "score"), opinion.score);
    pack_double(
        pack_key(&call->result, "trust"),
        opinion_trust(world_rules_of(call->world, npc), opinion_regard(call->world, npc, subject)));
    pack_double(pack_key(&call->result, "residue"), opinion.residue);
    pack_int(pack_key(&call->result, "total"), (int64_t)opinion.total);
    struct pack_list reasons = pack_list(pack_key(&call->result, "reasons"));
    for (size_t i = 0; i < opinion.count && !call_page_is_full(call); i++) {
        struct pack_map map = pack_map(pack_item(&reasons));
        result_episode(pack_key(&map, "episode"), call, npc, &opinion.reasons[i].episode,
                       call_wants_truth(call));
        pack_double(pack_key(&map, "weight"), opinion.reasons[i].weight);
    }
    opinion_close(&opinion);
}

static enum outcome serve_opinion(struct call *call, const struct entity *npc)
{
    answer_opinion(call, npc, call_term(call, ARG_of, TERM_ID), call_page_size(call));
    return OUTCOME_ANSWERED;
}

enum outcome handle_opinion(struct call *call)
{
    return call_about(call, ARG_npc, serve_opinion);
}

static enum outcome serve_knows(struct call *call, const struct entity *npc)
{
    static const char *const reasons[GROUNDS_COUNT] = {[GROUNDS_OWN] = "their_own",
                                                       [GROUNDS_SAW] = "saw_together",
                                                       [GROUNDS_HEARD] = "heard_from_them",
                                                       [GROUNDS_TOLD] = "told_them"};
    bool is_deed = call->args->given[ARG_episode];
    struct episode episode;
    if (!read_episode_or_subject(call, true) || (is_deed && !read_episode(call, npc, &episode)))
        return OUTCOME_REFUSED;
    term_id other = call_term(call, ARG_other, TERM_ID);
    enum grounds grounds = is_deed ? common_knowledge_of_deed(call->world, npc, other, &episode)
                                   : common_knowledge_of_fact(call->world, npc, other,
                                                              call_term(call, ARG_subject, TERM_ID),
                                                              call_text(call, ARG_attr));
    pack_bool(pack_key(&call->result, "knows"), grounds != GROUNDS_NONE);
    if (grounds != GROUNDS_NONE)
        pack_string(pack_key(&call->result, "why"), reasons[grounds]);
    else
        pack_nil(pack_key(&call->result, "why"));
    return OUTCOME_ANSWERED;
}

enum outcome handle_knows(struct call *call)
{
    return call_about(call, ARG_npc, serve_knows);
}
