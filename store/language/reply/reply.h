// The answer to a question: its words, and the query that it was taken for.
#pragma once

#include "store/language/parse/question.h"
#include "store/language/render/groups.h"
#include "store/language/reply/query.h"

struct reply {
    struct voice *voice;
    const struct question *question;
    struct period period;
    struct topic topic; // of the question's; it may be somebody whom the NPC has never heard of
    term_id other;      // whom the question is about, if it names somebody other than the NPC
    struct query query;
    struct buffer text;
};

// The question must be put to the voice's NPC.
struct reply reply_open(struct voice *voice, const struct question *question);
void reply_close(struct reply *reply);

// Fills in the query and the text.
void reply_compose(struct reply *reply);

// The same, for a question that names somebody whom the NPC has never heard of.
void reply_compose_unknown(struct reply *reply, struct text name);

// The rest is for the files that compose replies.

// Each starts the reply's query afresh, the second for the question's period.
struct query *reply_query(struct reply *reply, enum query_kind kind);
struct query *reply_query_then(struct reply *reply, enum query_kind kind);

// The term's text, or for 0 the question's topic. It has no data if there is neither.
struct text reply_subject(const struct reply *reply, term_id term);

// The query `when`, about that, or with 0 about the question's topic.
void reply_query_when(struct reply *reply, term_id about);

// The topic's task, or else its id.
term_id reply_task_or_id(const struct reply *reply);

static inline void reply_say(struct reply *reply, const char *clause)
{
    voice_add(reply->voice, clause, &reply->text);
}

// The deed that the question's topic describes, or with no topic any.
bool reply_find_deed(struct reply *reply, unsigned vias, bool latest, struct episode *found);

struct story_query reply_story_query(const struct reply *reply);

// With the accounts of it that the NPC has heard, and does not believe.
void reply_tell_deed(struct reply *reply, const struct episode *deed);

// False if the NPC believes nothing of that attribute.
bool reply_tell_belief(struct reply *reply, term_id subject, struct text attr);

// Says nothing unless the NPC believes them dead.
void reply_tell_death(struct reply *reply, term_id subject);

void reply_about_other(struct reply *reply);
void reply_saw(struct reply *reply);
void reply_heard(struct reply *reply);
void reply_doing(struct reply *reply);
void reply_deed(struct reply *reply);
void reply_last_time(struct reply *reply);
void reply_usual_time(struct reply *reply);
void reply_usually(struct reply *reply);
void reply_where(struct reply *reply);
void reply_why(struct reply *reply);
void reply_knows(struct reply *reply);
void reply_thinks(struct reply *reply);
void reply_dead(struct reply *reply);
void reply_who_told(struct reply *reply);
void reply_who_did(struct reply *reply);
void reply_story(struct reply *reply);
