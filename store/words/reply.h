// The answer to a question: its words, and the query that it was taken for.
#pragma once

#include "store/words/question.h"
#include "store/words/strands.h"

struct reply {
    struct voice *voice;
    const struct question *question;
    struct text listener; // has no data for a stranger
    struct period period;
    struct topic topic; // of the question's; it may be somebody whom the NPC has never heard of
    term_id other;      // whom the question is about, if it names somebody other than the NPC
    const char *method;
    json_t *args;
    struct buffer text;
};

// The question must be put to the voice's NPC.
struct reply reply_open(struct voice *voice, const struct question *question, struct text listener);
void reply_close(struct reply *reply);

// Fills in the method, its arguments and the text.
void reply_compose(struct reply *reply);

// The same, for a question that names somebody whom the NPC has never heard of.
void reply_compose_unknown(struct reply *reply, struct text name);

// The rest is for the files that compose replies.

// Also adds `npc`, and with `has_period` the question's `when`.
void reply_method(struct reply *reply, const char *method, bool has_period);

// The method `when`, about that, or with 0 about the question's topic.
void reply_method_when(struct reply *reply, term_id about);

// The topic's task, or else its id.
term_id reply_task_or_id(const struct reply *reply);

// These add an argument, in place of any of that name. An empty one is left out.
void reply_arg(struct reply *reply, const char *name, struct text value);
void reply_term(struct reply *reply, const char *name, term_id value);

// The arguments of `story` and `brief` that say how the NPC speaks.
void reply_person(struct reply *reply);

static inline void reply_say(struct reply *reply, const char *clause)
{
    voice_add(reply->voice, clause, &reply->text);
}

// The deed that the question's topic describes, or with no topic any.
bool reply_find_deed(struct reply *reply, unsigned vias, bool latest, struct episode *found);

struct story_query reply_story_query(const struct reply *reply);

// With the accounts of it that the NPC has heard, and does not believe.
void reply_tell_deed(struct reply *reply, const struct episode *deed);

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
void reply_who_told(struct reply *reply);
void reply_who_did(struct reply *reply);
void reply_story(struct reply *reply);
