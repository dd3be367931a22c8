// The answer to a question: its words, and the query that it was taken for.
#pragma once

#include "store/language/render/groups.h"
#include "store/language/reply/deed_match.h"
#include "store/language/reply/query.h"
#include "store/language/search/picks.h"

struct reply {
    struct voice *voice;
    struct question *question;
    struct referents referents;
    const struct picks *picks; // the lines of speech that it may quote, or NULL
    struct period period;
    bool has_own_period;         // which `recall` would not make of the question's words
    bool lacks_landmark;         // the period is counted from a deed that is not remembered
    struct referent referent;    // of the question's topic
    struct topic topic;          // the same; or somebody whom the NPC has never heard of
    struct deed_pattern pattern; // in place of those, for a deed
    term_id other;               // whose mind the question is about, if it is not the NPC's
    bool is_unread;              // the words proved to be no question, and there is no text
    struct topic mentions;       // beyond those in the deeds that it tells
    struct topic deaths;         // that it has told, as once is enough
    struct query query;
    struct buffer text;
};

// Straight after mind_copy_begin: lets the lines that the question may need follow into the copy.
// The picks must be zeroed.
void reply_pick_lines(struct picks *picks, struct mind_copy *copy, struct world *world,
                      const struct entity *npc, const struct question *question, term_id listener);

// The question must be put to the voice's NPC.
void reply_open(struct reply *reply, struct voice *voice, struct question *question);
void reply_close(struct reply *reply);

// Finds whom `who` means, if the NPC can tell. False if it fits nobody, or several.
bool reply_find_other(struct reply *reply);

// The first words that should name somebody, and mean nothing to the NPC; or an empty text.
struct text reply_unknown_name(const struct reply *reply);

// If not, the question has been misread, and the NPC must not say that it knows no such person.
bool reply_could_be_a_name(struct text words);

// Fills in the query and the text.
void reply_compose(struct reply *reply);

// The same, for a question that names somebody whom the NPC has never heard of.
void reply_compose_unknown(struct reply *reply, struct text name);

// What a follow-up to it needs.
void reply_put_thread(const struct reply *reply, struct buffer *out);

// A line in character for a question that is refused.
void reply_put_refusal(const struct world *world, enum wording wording, struct buffer *out);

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

// "The copper" may be the player's word for somebody whom the NPC knows well.
bool reply_is_a_strange_noun(struct text words);

// Says a clause that pleads ignorance, unless the question's words fit something in the mind.
void reply_say_unknown(struct reply *reply, const char *clause);

bool reply_holds_beliefs(const struct voice *voice, term_id subject);

// The topic's id, with the query `believes`. If it has none, the reply says so.
term_id reply_find_subject(struct reply *reply);

// So that a follow-up's "she" or "it" can mean it.
void reply_mention(struct reply *reply, term_id id);

// The deed that the question's topic describes, or with no topic any.
bool reply_find_deed(struct reply *reply, unsigned vias, bool latest, struct episode *found);

// The part of the day in "in the evenings", or NULL if the words say more than that.
const struct day_part *reply_part_asked(const struct reply *reply);

struct story_query reply_story_query(const struct reply *reply);

// With the accounts of it that the NPC has heard, and does not believe.
void reply_tell_deed(struct reply *reply, const struct episode *deed);
void reply_tell_with_mask(struct reply *reply, const struct episode *deed); // and who wore it
void reply_tell_values(struct reply *reply, const struct deed_matches *matches);
void reply_tell_reasons(struct reply *reply, const struct episode *deed); // of its own
void reply_tell_death(struct reply *reply, term_id subject); // if the NPC believes them dead

void reply_tell_standing(struct reply *reply, term_id subject); // its tie to them, and its verdict

// Why the NPC takes the words for that subject, unless they are a name: "Tom is my brother".
void reply_tell_ground(struct reply *reply, const struct referent *referent, term_id subject);

void reply_tell_grounds(struct reply *reply, const struct referent *referent); // for all who fit

// These are false if they have nothing to say.
bool reply_tell_belief(struct reply *reply, term_id subject, struct text attr);
bool reply_tell_attribute(struct reply *reply, term_id subject, struct text words);
bool reply_tell_what_is_known(struct reply *reply, term_id subject); // for want of a better answer
bool reply_tell_nearest(struct reply *reply);                        // likewise
bool reply_tell_usual_time(struct reply *reply, term_id task);
bool reply_tell_daytime_place(struct reply *reply); // its own
bool reply_tell_routine(struct reply *reply);       // that fits the pattern
bool reply_tell_blend(struct reply *reply);         // of the topic
bool reply_tell_presence(struct reply *reply);      // who was seen at the pattern's place
bool reply_tell_witnesses(struct reply *reply, const struct episode *deed);
bool reply_tell_last_talk(struct reply *reply, term_id partner);
bool reply_tell_whether_known(struct reply *reply); // to `other`
bool reply_tell_lines_with(struct reply *reply, term_id partner, bool are_own);
bool reply_tell_lines_on_topic(struct reply *reply);
bool reply_tell_gossip(struct reply *reply);

void reply_no_deed(struct reply *reply, const struct deed_matches *matches);
void reply_introduce(struct reply *reply);
void reply_about_other(struct reply *reply);

// One for each kind of question.
void reply_attribute(struct reply *reply);
void reply_courtesy(struct reply *reply);
void reply_dead(struct reply *reply);
void reply_deed(struct reply *reply);
void reply_doing(struct reply *reply);
void reply_has(struct reply *reply);
void reply_heard(struct reply *reply);
void reply_is(struct reply *reply);
void reply_knows(struct reply *reply);
void reply_likes(struct reply *reply);
void reply_looks(struct reply *reply);
void reply_name(struct reply *reply);
void reply_news(struct reply *reply);
void reply_saw(struct reply *reply);
void reply_story(struct reply *reply);
void reply_thinks(struct reply *reply);
void reply_told(struct reply *reply);
void reply_usually(struct reply *reply);
void reply_where(struct reply *reply);
void reply_who_is(struct reply *reply);
void reply_who_knows(struct reply *reply);
void reply_who_told(struct reply *reply);
void reply_whose(struct reply *reply);
void reply_witnessed(struct reply *reply);
