#include "server/methods/spoken_answer.h"

#include "server/methods/named.h"

struct taking_down {
    struct hearer hearer;
    struct spoken_answer *spoken;
};

static void hear_reply(struct hearer *hearer, const struct reply *reply)
{
    struct spoken_answer *spoken = ((struct taking_down *)hearer)->spoken;
    buffer_add(&spoken->text, buffer_text(&reply->text));
    reply_put_thread(reply, &spoken->thread);
    buffer_add(&spoken->told, buffer_text(&reply->voice->told));
    spoken->about = last_named(reply->voice, spoken->question);
}

static void answer_question(struct spoken_answer *spoken)
{
    struct service *scratch = service_new_scratch();
    struct call call = {scratch, .envelope = spoken->envelope, .world = spoken->copy.world,
                        .error = &spoken->error};
    spoken->outcome = ask_copy(&spoken->copy, &call, spoken->question, spoken->earlier_thread,
                               buffer_text(&spoken->script.asker),
                               &(struct taking_down){{hear_reply}, spoken}.hearer);
    service_free_scratch(scratch);
}

term_id whom_it_concerns(const struct entity *npc, uint64_t episode)
{
    struct episode deed;
    if (!history_find(&npc->mind->history, episode, &deed))
        return 0;
    return deed.target ? deed.target : episode_actor(&deed, npc->id);
}

static void answer_topic(struct spoken_answer *spoken)
{
    struct text asker = buffer_text(&spoken->script.asker);
    const struct entity *npc = disclose(&spoken->copy, asker);
    const struct terms *terms = &spoken->copy.world->terms;
    struct voice voice = voice_of(spoken->copy.world, npc, true);
    voice.listener = terms_find(terms, TERM_ID, asker);
    if (spoken->subject.data) {
        answer_put_belief(&voice, terms_find(terms, TERM_ID, spoken->subject), spoken->attr,
                          &spoken->text);
    } else {
        answer_put_deed(&voice, spoken->episode, &spoken->text);
        spoken->about = whom_it_concerns(npc, spoken->episode);
    }
    buffer_add(&spoken->told, buffer_text(&voice.told));
    voice_close(&voice);
    spoken->outcome = OUTCOME_ANSWERED;
}

static void run(struct offload *offload)
{
    struct spoken_answer *spoken = (struct spoken_answer *)offload;
    (spoken->question.data ? answer_question : answer_topic)(spoken);
}

static void free_spoken_answer(struct offload *offload)
{
    struct spoken_answer *spoken = (struct spoken_answer *)offload;
    mind_copy_close(&spoken->copy);
    script_close(&spoken->script);
    buffer_free_blocks(&spoken->blocks);
    struct buffer *buffers[] = {&spoken->blocks, &spoken->text, &spoken->thread, &spoken->told};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_close(buffers[i]);
    heap_free(NULL, spoken);
}

static struct text keep(struct spoken_answer *spoken, struct text argument)
{
    return argument.data ? buffer_keep(&spoken->blocks, argument) : argument;
}

struct spoken_answer *spoken_answer_new(const struct call *call, uint64_t episode, int round)
{
    struct spoken_answer *spoken = heap_zeroed(NULL, sizeof *spoken);
    spoken->offload = (struct offload){run, free_spoken_answer};
    spoken->envelope = call->envelope;
    spoken->question = keep(spoken, call_text(call, ARG_question));
    spoken->earlier_thread = keep(spoken, call_text(call, ARG_thread));
    spoken->subject = keep(spoken, call_text(call, ARG_subject));
    spoken->attr = keep(spoken, call_text(call, ARG_attr));
    spoken->episode = episode;
    spoken->round = round;
    return spoken;
}
