// inquire: one NPC asks another. The answer is worked out as a query is, and only what was said is
// written, so a replay needs neither the question nor the parser.
#include "server/methods/handlers.h"
#include "server/methods/named.h"
#include "server/methods/reading.h"
#include "server/methods/said.h"
#include "server/methods/spoken_answer.h"
#include "server/service/copy_query.h"
#include "server/service/residency.h"

// A lie can bring other things into an answer, which may call for more lies.
#define MOST_ROUNDS 4
// A mind that keeps changing while another thread speaks for it is at last read on the loop.
#define MOST_WASTED_TRIES 2

struct inquiry {
    struct answering answering;
    uint64_t episode; // that is asked for
    term_id about;
    const struct spoken_answer *answer; // NULL if one of the two is dead
};

static bool check_topic(struct call *call)
{
    const bool *given = call->args->given;
    bool has_topic = given[ARG_episode] || given[ARG_subject] || given[ARG_attr];
    if (given[ARG_question] == has_topic)
        return rpc_fail(call->error, RPC_BAD_REQUEST, "question",
                        "`inquire` needs `question`, or `subject` and `attr`, or `episode`%s",
                        has_topic ? ", but only one of the three" : "");
    if (given[ARG_thread] && has_topic)
        return rpc_fail(call->error, RPC_BAD_REQUEST, "thread", "`thread` goes with `question`");
    return given[ARG_question] || read_episode_or_subject(call, true);
}

static void take_in(struct inquiry *inquiry, struct call *call, const struct spoken_answer *spoken)
{
    struct answering *answering = &inquiry->answering;
    const struct mind_copy *copy = &spoken->copy;
    const struct told *told = BUFFER_ITEMS(&spoken->told, const struct told);
    for (size_t i = 0; i < BUFFER_COUNT(&spoken->told, struct told); i++) {
        if (told[i].episode)
            answering_note_deed(answering, copy->world, copy->disclosed, told[i].episode);
        else
            answering_note_belief(answering, copy->world, copy->disclosed, told[i].subject,
                                  told[i].attr);
    }
    // Never from what is kept back, or the memory of the question would give that away.
    term_id known = call->args->given[ARG_episode]
                        ? whom_it_concerns(answering->scene.hearer, inquiry->episode)
                        : call_term(call, ARG_subject, TERM_ID);
    inquiry->about = known ? answering_term(answering, call->world, known)
                           : answering_term(answering, copy->world, spoken->about);
    inquiry->answer = spoken;
}

// The new one takes the place of the session's last. NULL if the call must wait.
static const struct spoken_answer *speak(struct inquiry *inquiry, struct call *call, int round)
{
    struct session *session = call->session;
    struct offloads *offloads = &call->service->offloads;
    struct entity *asked = inquiry->answering.scene.speaker;
    if (copy_query_must_wait(call->service, asked))
        return NULL;
    struct spoken_answer *spoken = spoken_answer_new(call, inquiry->episode, round);
    recent_copies_begin(&call->service->recent_copies, &spoken->copy, call->world, asked);
    answering_finish_copy(&inquiry->answering, &spoken->copy, &spoken->script);
    if (call->world->cold.has_deferred) {
        offload_release(&spoken->offload);
        return NULL;
    }
    offload_release(session->preparation);
    session->preparation = &spoken->offload;
    if (spoken->copy.size >= LARGE_COPY_BYTES && !offloads_are_full(offloads) &&
        session->gathering.wasted_tries < MOST_WASTED_TRIES)
        offload_start(offloads, &spoken->offload);
    else
        spoken->offload.run(&spoken->offload);
    return offload_is_running(&spoken->offload) ? NULL : spoken;
}

// What another thread has made since this call last waited, if the mind is as it was.
static const struct spoken_answer *resume(struct inquiry *inquiry, struct session *session)
{
    const struct spoken_answer *spoken = (const struct spoken_answer *)session->preparation;
    if (spoken && spoken->copy.number == inquiry->answering.scene.speaker->copy_number) {
        answering_resume(&inquiry->answering, &spoken->script);
        return spoken;
    }
    session->gathering.wasted_tries += spoken != NULL;
    offload_release(session->preparation);
    session->preparation = NULL;
    return NULL;
}

static enum outcome answer(struct inquiry *inquiry, struct call *call)
{
    const struct spoken_answer *spoken = resume(inquiry, call->session);
    if (!spoken)
        spoken = speak(inquiry, call, 1);
    for (; spoken; spoken = speak(inquiry, call, spoken->round + 1)) {
        if (spoken->outcome != OUTCOME_ANSWERED) {
            *call->error = spoken->error;
            return spoken->outcome;
        }
        take_in(inquiry, call, spoken);
        if (spoken->round == MOST_ROUNDS || !answering_thinks_again(&inquiry->answering))
            return OUTCOME_ANSWERED;
    }
    return OUTCOME_WAIT;
}

// A deed that the NPC does not remember is no fault of the game's. It has nothing to tell.
static uint64_t find_episode(struct call *call, const struct entity *asked,
                             const struct entity *asker)
{
    struct episode deed;
    return call->args->given[ARG_episode] &&
                   (read_episode(call, asked, &deed) || read_episode(call, asker, &deed))
               ? deed.id
               : 0;
}

static enum outcome work_out(struct inquiry *inquiry, struct call *call,
                             const struct questioning *questioning, int64_t t)
{
    struct world *world = call->world;
    const struct offload *under_way = call->session->preparation;
    if ((under_way && offload_is_running(under_way)) || !residency_begin_reading(call))
        return OUTCOME_WAIT;
    struct entity stand_ins[2];
    const struct entity *asker = call_visit(call, questioning->npc, &stand_ins[0]);
    const struct entity *asked = call_visit(call, questioning->other, &stand_ins[1]);
    inquiry->episode = find_episode(call, asked, asker);
    answering_open(&inquiry->answering, world, asker, asked, t);
    inquiry->answering.is_about_asker =
        inquiry->episode || names_its_speaker(call_text(call, ARG_question));
    return residency_end_reading(call, answer(inquiry, call));
}

static enum outcome submit(struct inquiry *inquiry, struct call *call, struct write *write)
{
    struct questioning *questioning = &write->questioning;
    questioning->about = inquiry->about;
    questioning->points = BUFFER_ITEMS(&inquiry->answering.points, struct point);
    questioning->point_count = (uint32_t)BUFFER_COUNT(&inquiry->answering.points, struct point);
    const struct spoken_answer *said = inquiry->answer;
    pack_text(pack_key(&call->result, "text"), said ? buffer_text(&said->text) : text_of(""));
    if (said && said->thread.size > 0)
        pack_text(pack_key(&call->result, "thread"), buffer_text(&said->thread));
    said_begin(call);
    return call_submit(call, write);
}

// The answer must come from the mind as the night has left it. The clock is only moved for a
// question that can be answered.
static enum outcome inquire(struct call *call, struct write *write)
{
    struct world *world = call->world;
    const struct questioning *questioning = &write->questioning;
    int64_t t = args_integer(call->args, ARG_t, world->clock);
    bool is_early = world_crosses_midnight(world, t);
    bool *is_answerable = &call->session->gathering.is_answerable;
    if (is_early && *is_answerable)
        return call_advance_first(call);
    if (!write_prepare(world, write))
        return OUTCOME_WAIT;
    struct inquiry inquiry = {0};
    bool are_alive = !truth_is_dead_at(world, questioning->npc, t) &&
                     !truth_is_dead_at(world, questioning->other, t);
    enum outcome outcome = are_alive ? work_out(&inquiry, call, questioning, t) : OUTCOME_ANSWERED;
    *is_answerable = outcome == OUTCOME_ANSWERED;
    if (*is_answerable)
        outcome = is_early ? call_advance_first(call) : submit(&inquiry, call, write);
    answering_close(&inquiry.answering);
    return outcome;
}

enum outcome handle_inquire(struct call *call)
{
    if (!check_topic(call) || !said_check_two(call, ARG_other))
        return OUTCOME_REFUSED;
    struct write write = {.kind = WRITE_INQUIRE};
    struct questioning *questioning = &write.questioning;
    questioning->npc = call_term(call, ARG_npc, TERM_ID);
    questioning->other = call_term(call, ARG_other, TERM_ID);
    questioning->place = call_term(call, ARG_place, TERM_ID);
    questioning->bystanders =
        call_terms(call, ARG_overheard_by, TERM_ID, &questioning->bystander_count);
    enum outcome outcome = inquire(call, &write);
    if (outcome == OUTCOME_WAIT)
        write_pin(call->world, &write);
    return outcome;
}
