// The stages of `ask` that find whose mind is meant, and let it answer.
#include "server/methods/ask.h"
#include "server/service/residency.h"

#include <strings.h>

static bool ends_in_s(struct text text)
{
    return text.size > 0 && strncasecmp(text.data + text.size - 1, "s", 1) == 0;
}

// "The guards" are all of them, but "the guard" must be one, and so must "Hans".
static bool refuse_namesakes(struct call *call, const struct reply *reply)
{
    const struct world *world = call->world;
    const struct topic *topic = &reply->topic;
    enum question_kind kind = reply->question->kind;
    bool needs_one = kind == QUESTION_THINKS || kind == QUESTION_DEAD;
    if (reply->other || reply->referent.way != BY_NAME ||
        !(needs_one || kind == QUESTION_KNOWS || kind == QUESTION_WHO_IS))
        return false;
    struct text typed = reply->question->topic;
    bool is_plural = ends_in_s(typed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < topic->count; i++) {
        const struct entity *entity = terms_get(&world->terms, topic->terms[i])->kind == TERM_ID
                                          ? world_entity(world, topic->terms[i])
                                          : NULL;
        if (!entity || !entity->listed)
            continue;
        is_plural &= !topic->is_whole || !ends_in_s(world_name_of(world, entity->id));
        if (count++ == 0)
            rpc_fail(call->error, RPC_AMBIGUOUS, "question",
                     "\"%.*s\" could be several; ask by id: ", TEXT_QUOTE(typed));
        rpc_explain(call->error, "%s%.*s", count > 1 ? ", " : "",
                    TEXT_QUOTE(terms_text(&world->terms, entity->id)));
    }
    return count > 1 && (needs_one || !is_plural);
}

enum outcome ask_refuse_name(const struct asking *asking, const struct name_search *search,
                             struct call *call)
{
    return name_search_refuse(search, call,
                              asking->disclosure ? "whom the NPC knows" : "in this world");
}

// The designer hears all that an NPC would tell itself.
static struct text listener_of(const struct asking *asking)
{
    return asking->disclosure ? asking->listener : buffer_text(&asking->npc);
}

static void deliver(const struct asking *asking, struct call *call, const struct reply *reply)
{
    if (asking->hearer)
        asking->hearer->hear(asking->hearer, reply);
    else
        ask_render(call, reply, listener_of(asking));
}

// 0 if there is none.
static term_id entity_id(const struct world *world, struct text id)
{
    const struct entity *entity = id.size > 0 ? world_find(world, id) : NULL;
    return entity ? entity->id : 0;
}

static bool is_pronoun(struct text name)
{
    struct tokens tokens;
    return tokens_read(name, &tokens) &&
           tokens_are(&tokens, 0, "me|myself|you|yourself|he|him|she|her|it|we|us|they|them");
}

// For a name that fits nobody, or several. An NPC must not show by a refusal whether the world has
// such a person, so it refuses only what looks like a slip.
static enum outcome answer_unknown(struct asking *asking, const struct name_search *search,
                                   struct call *call)
{
    struct text name = buffer_text(&search->typed);
    if (!asking->disclosure || name_search_is_near_miss(search) || is_pronoun(name) ||
        !reply_could_be_a_name(name))
        return ask_refuse_name(asking, search, call);
    struct voice voice =
        voice_of(call->world, world_find(call->world, buffer_text(&asking->npc)), true);
    struct reply reply;
    reply_open(&reply, &voice, &asking->question);
    reply.picks = asking->picks;
    reply_compose_unknown(&reply, name);
    deliver(asking, call, &reply);
    reply_close(&reply);
    voice_close(&voice);
    return OUTCOME_ANSWERED;
}

// The NPC has never heard of a name. That is an answer, unless it looks mistyped.
static enum outcome find_whom(struct asking *asking, struct call *call)
{
    const struct name_search *whom = &asking->whom;
    enum outcome outcome = name_search_step(&asking->whom, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct entity *found = name_search_result(whom, call->world);
    struct text typed = buffer_text(&whom->typed);
    bool has_article = typed.size > 4 && strncasecmp(typed.data, "the ", 4) == 0;
    bool is_opinion = asking->question.kind == QUESTION_THINKS;
    bool is_slip = asking->disclosure ? name_search_is_near_miss(whom) || is_pronoun(typed)
                                      : whom->nearest.count > 0;
    if (!found && (whom->total > 1 ? is_opinion : !has_article && (is_opinion || is_slip)))
        return answer_unknown(asking, whom, call);
    if (found)
        buffer_add(&asking->subject, terms_text(&call->world->terms, found->id));
    asking->stage = ask_answer;
    return OUTCOME_WORKING;
}

// Whoever is named answers, unless the question has been put to somebody else.
static enum outcome find_who(struct asking *asking, struct call *call)
{
    struct question *question = &asking->question;
    enum outcome outcome = name_search_step(&asking->who, call);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct entity *named = name_search_result(&asking->who, call->world);
    if (!named)
        return answer_unknown(asking, &asking->who, call);
    struct text id = terms_text(&call->world->terms, named->id);
    buffer_add(asking->disclosure ? &asking->other : &asking->npc, id);
    if (question->who.size == 0) { // it was the deed's actor
        question->actor = buffer_keep(&question->blocks, id);
        if (question->marks & MARK_RUNS_ON)
            question->topic = buffer_keep(&question->blocks, name_search_rest(&asking->who));
        question->marks &= ~(unsigned)MARK_RUNS_ON;
    }
    asking->stage = ask_answer;
    return ask_answer(asking, call);
}

// Either answers, or sets the stage that must first look for a name.
static enum outcome compose(struct asking *asking, struct reply *reply, struct call *call)
{
    const struct question *question = &asking->question;
    reply->other = entity_id(call->world, buffer_text(&asking->other));
    if (asking->disclosure && !reply->other && !(question->marks & MARK_TO_HEARER) &&
        !reply_find_other(reply)) {
        name_search_init(&asking->who, question->who, false);
        asking->stage = find_who;
        return OUTCOME_WORKING;
    }
    reply->other = reply->other == reply->voice->npc->id ? 0 : reply->other;
    term_id stranger = entity_id(call->world, buffer_text(&asking->subject));
    if (stranger)
        reply->topic = (struct topic){{stranger}, 1, true};
    struct text unknown = reply_unknown_name(reply);
    if (unknown.size > 0 && !reply->other && !asking->sought_whom &&
        (asking->disclosure || question->kind != QUESTION_DEED)) {
        name_search_init(&asking->whom, unknown, false);
        asking->sought_whom = true;
        asking->stage = find_whom;
        return OUTCOME_WORKING;
    }
    if (refuse_namesakes(call, reply))
        return OUTCOME_REFUSED;
    reply_compose(reply);
    struct fault fault;
    if (reply->is_unread && !question_refuse(&call->world->rules->calendar, asking->typed, &fault))
        return call_refuse_for(call, &fault);
    deliver(asking, call, reply);
    return OUTCOME_ANSWERED;
}

enum outcome ask_answer(struct asking *asking, struct call *call)
{
    unsigned marks = asking->question.marks;
    if (!asking->disclosure && !residency_has_mind(call, buffer_text(&asking->npc)))
        return OUTCOME_WAIT;
    term_id id = entity_id(call->world, buffer_text(&asking->npc));
    if (!id) {
        rpc_fail(call->error, RPC_UNKNOWN_NPC, "question", "\"%.*s\" is no longer in this world",
                 TEXT_QUOTE(buffer_text(&asking->npc)));
        return OUTCOME_REFUSED;
    }
    struct entity stand_in;
    bool is_first_person =
        marks & MARK_FIRST_PERSON || (asking->disclosure && !(marks & MARK_THIRD_PERSON));
    struct voice voice = voice_of(call->world, call_visit(call, id, &stand_in), is_first_person);
    voice.listener = asking->disclosure ? entity_id(call->world, asking->listener) : 0;
    struct reply reply;
    reply_open(&reply, &voice, &asking->question);
    reply.picks = asking->picks;
    enum outcome outcome = compose(asking, &reply, call);
    reply_close(&reply);
    voice_close(&voice);
    return outcome;
}

void ask_begin(struct asking *asking)
{
    const struct question *question = &asking->question;
    struct text who = question->who.size > 0 ? question->who : question->actor;
    if (asking->disclosure) {
        asking->stage = ask_answer;
    } else if (who.size > 0 && question->kind != QUESTION_WHO_KNOWS) {
        name_search_init(&asking->who, who,
                         question->who.size == 0 && (question->marks & MARK_RUNS_ON));
        asking->stage = find_who;
    } else {
        ask_the_world(asking);
    }
}

void ask_add_line(struct call *call)
{
    enum rpc_code code = call->error->code;
    struct buffer line = {0};
    reply_put_refusal(call->world,
                      code == RPC_AMBIGUOUS     ? SAY_puzzled_by_namesakes
                      : code == RPC_UNKNOWN_NPC ? SAY_puzzled_by_name
                                                : SAY_puzzled,
                      &line);
    struct text cut = text_cut(buffer_text(&line), sizeof call->error->text - 1);
    snprintf(call->error->text, sizeof call->error->text, "%.*s", (int)cut.size, cut.data);
    buffer_close(&line);
}
