// inquire: one NPC asks another. The answer is worked out as a query is, and only what was said is
// written, so a replay needs neither the question nor the parser.
#include "server/methods/ask.h"
#include "server/methods/handlers.h"
#include "server/methods/named.h"
#include "server/methods/reading.h"
#include "server/methods/said.h"
#include "server/service/residency.h"

// A lie can bring other things into an answer, which may call for more lies.
#define MOST_ROUNDS 4

struct inquiry {
    struct hearer hearer;
    struct answering answering;
    struct text question;
    uint64_t episode; // that is asked for
    term_id about;
    struct buffer text, thread;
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

static void note_told(struct inquiry *inquiry, const struct voice *voice)
{
    const struct told *told = BUFFER_ITEMS(&voice->told, const struct told);
    for (size_t i = 0; i < BUFFER_COUNT(&voice->told, struct told); i++) {
        if (told[i].episode)
            answering_note_deed(&inquiry->answering, voice->world, voice->npc, told[i].episode);
        else
            answering_note_belief(&inquiry->answering, voice->world, voice->npc, told[i].subject,
                                  told[i].attr);
    }
}

static void hear_reply(struct hearer *hearer, const struct reply *reply)
{
    struct inquiry *inquiry = (struct inquiry *)hearer;
    const struct world *disclosed = reply->voice->world;
    buffer_add(&inquiry->text, buffer_text(&reply->text));
    reply_put_thread(reply, &inquiry->thread);
    note_told(inquiry, reply->voice);
    term_id about = last_named(reply->voice, inquiry->question);
    inquiry->about = answering_term(&inquiry->answering, disclosed, about);
}

// Whom a deed was done to, or else by.
static term_id whom_it_concerns(const struct entity *npc, uint64_t episode)
{
    struct episode deed;
    if (!history_find(&npc->mind->history, episode, &deed))
        return 0;
    return deed.target ? deed.target : episode_actor(&deed, npc->id);
}

static void answer_topic(struct inquiry *inquiry, struct call *call, struct mind_copy *copy)
{
    struct text asker = call_text(call, ARG_npc);
    const struct entity *npc = disclose(copy, asker);
    struct terms *terms = &copy->world->terms;
    struct voice voice = voice_of(copy->world, npc, true);
    voice.listener = terms_find(terms, TERM_ID, asker);
    if (call->args->given[ARG_episode]) {
        answer_put_deed(&voice, inquiry->episode, &inquiry->text);
        // Never from what is kept back, or the memory of the question would give that away.
        term_id about = whom_it_concerns(inquiry->answering.scene.hearer, inquiry->episode);
        inquiry->about = about ? answering_term(&inquiry->answering, call->world, about)
                               : answering_term(&inquiry->answering, copy->world,
                                                whom_it_concerns(npc, inquiry->episode));
    } else {
        answer_put_belief(&voice, terms_find(terms, TERM_ID, call_text(call, ARG_subject)),
                          call_text(call, ARG_attr), &inquiry->text);
        inquiry->about = call_term(call, ARG_subject, TERM_ID);
    }
    note_told(inquiry, &voice);
    voice_close(&voice);
    terms_return_loans(terms);
}

static enum outcome speak(struct inquiry *inquiry, struct call *call)
{
    struct mind_copy copy;
    answering_copy(&inquiry->answering, &copy);
    inquiry->text.size = inquiry->thread.size = 0;
    enum outcome outcome = OUTCOME_ANSWERED;
    if (call->args->given[ARG_question]) {
        struct call inner = {call->service, .envelope = call->envelope, .world = copy.world,
                             .error = call->error};
        outcome = ask_copy(&copy, &inner, call_text(call, ARG_question),
                           call_text(call, ARG_thread), call_text(call, ARG_npc), &inquiry->hearer);
    } else {
        answer_topic(inquiry, call, &copy);
    }
    mind_copy_close(&copy);
    return outcome;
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
    if (!residency_begin_reading(call))
        return OUTCOME_WAIT;
    struct entity stand_ins[2];
    const struct entity *asker = call_visit(call, questioning->npc, &stand_ins[0]);
    const struct entity *asked = call_visit(call, questioning->other, &stand_ins[1]);
    inquiry->episode = find_episode(call, asked, asker);
    answering_open(&inquiry->answering, world, asker, asked, t);
    inquiry->answering.is_about_asker = inquiry->episode || names_its_speaker(inquiry->question);
    enum outcome outcome = speak(inquiry, call);
    for (int round = 1; round < MOST_ROUNDS && outcome == OUTCOME_ANSWERED &&
                        answering_thinks_again(&inquiry->answering);
         round++)
        outcome = speak(inquiry, call);
    return residency_end_reading(call, outcome);
}

static enum outcome submit(struct inquiry *inquiry, struct call *call, struct write *write)
{
    struct questioning *questioning = &write->questioning;
    questioning->about = inquiry->about;
    questioning->points = BUFFER_ITEMS(&inquiry->answering.points, struct point);
    questioning->point_count = (uint32_t)BUFFER_COUNT(&inquiry->answering.points, struct point);
    pack_text(pack_key(&call->result, "text"), buffer_text(&inquiry->text));
    if (inquiry->thread.size > 0)
        pack_text(pack_key(&call->result, "thread"), buffer_text(&inquiry->thread));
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
    struct inquiry inquiry = {{hear_reply}, .question = call_text(call, ARG_question)};
    bool are_alive = !truth_is_dead_at(world, questioning->npc, t) &&
                     !truth_is_dead_at(world, questioning->other, t);
    enum outcome outcome = are_alive ? work_out(&inquiry, call, questioning, t) : OUTCOME_ANSWERED;
    *is_answerable = outcome == OUTCOME_ANSWERED;
    if (*is_answerable)
        outcome = is_early ? call_advance_first(call) : submit(&inquiry, call, write);
    answering_close(&inquiry.answering);
    buffer_close(&inquiry.text);
    buffer_close(&inquiry.thread);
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
