// Replies to a question that names somebody other than the NPC who is asked. It can only say what
// it has seen or heard them do.
#include "store/language/render/names.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"

static void ask_for_their_deeds(struct reply *reply)
{
    reply_query_then(reply, QUERY_RECALL)->actor = reply_subject(reply, reply->other);
}

// That they are dead is answer enough.
static void say_nothing_is_known(struct reply *reply)
{
    struct voice *voice = reply->voice;
    if (reply->text.size == 0)
        reply_say(reply, say(voice, no_news_of, name_of(voice, reply->other, ROLE_ACTOR).text));
}

static void tell_their_deeds(struct reply *reply)
{
    struct story_query query = reply_story_query(reply);
    query.actor = reply->other;
    ask_for_their_deeds(reply);
    if (!story_put_if_any(reply->voice, &query, &reply->text))
        say_nothing_is_known(reply);
}

// What happened to somebody is more than what they did.
static void tell_their_story(struct reply *reply)
{
    struct story_query query = reply_story_query(reply);
    query.topic = &(struct topic){{reply->other}, 1, true};
    reply_query_then(reply, QUERY_RECALL)->about = reply_subject(reply, reply->other);
    if (!story_put_if_any(reply->voice, &query, &reply->text))
        say_nothing_is_known(reply);
}

static void tell_their_latest(struct reply *reply)
{
    struct episode deed;
    if (reply_find_deed(reply, ~0U, true, &deed)) {
        reply_tell_deed(reply, &deed);
        reply->query.actor = reply_subject(reply, reply->other);
        return;
    }
    ask_for_their_deeds(reply);
    say_nothing_is_known(reply);
}

void reply_about_other(struct reply *reply)
{
    struct voice *voice = reply->voice;
    enum question_kind kind = reply->question->kind;
    if (kind == QUESTION_STORY || kind == QUESTION_DOING || kind == QUESTION_USUALLY)
        reply_tell_death(reply, reply->other);
    if (kind == QUESTION_USUALLY && reply->question->when.size == 0 && reply->text.size == 0)
        reply_tell_attribute(reply, reply->other, text_of("job"));
    switch (kind) {
    case QUESTION_DID:
    case QUESTION_USUALLY:
        tell_their_deeds(reply);
        break;
    case QUESTION_STORY:
        tell_their_story(reply);
        break;
    case QUESTION_DOING:
        tell_their_latest(reply);
        break;
    default: // what they saw, heard, know or think
        ask_for_their_deeds(reply);
        if (kind == QUESTION_THINKS || !reply_tell_whether_known(reply))
            reply_say(reply, say(voice, ask_them, name_of(voice, reply->other, ROLE_TARGET).text));
    }
}

void reply_compose_unknown(struct reply *reply, struct text name)
{
    reply_query(reply, QUERY_RECALL)->about = name;
    reply_say_unknown(reply, word(reply->voice, unknown_person));
}
