// What an answer leaves for the next question to follow up.
#include "store/language/parse/thread.h"
#include "store/language/render/clause.h"
#include "store/language/reply/reply.h"

#define MOST_DEEDS_WEIGHED 64

void reply_mention(struct reply *reply, term_id id)
{
    struct topic *mentions = &reply->mentions;
    if (id && mentions->count < QUESTION_MAX_MENTIONS && !topic_has(mentions, id))
        mentions->terms[mentions->count++] = id;
}

static void add_told(struct antecedents *next, uint64_t episode)
{
    size_t at = 0;
    while (at < QUESTION_MAX_TOLD && next->told[at] && next->told[at] != episode)
        at++;
    if (at < QUESTION_MAX_TOLD)
        next->told[at] = episode;
}

// "That" is the deed that was asked about, or else the weightiest of those that were told.
static bool find_main_deed(const struct reply *reply, struct episode *deed)
{
    const struct voice *voice = reply->voice;
    *deed = (struct episode){.id = reply->query.episode};
    if (deed->id)
        return history_find(&voice->npc->mind->history, deed->id, deed);
    for (size_t i = 0; i < BUFFER_COUNT(&voice->told, struct told) && i < MOST_DEEDS_WEIGHED; i++) {
        uint64_t id = BUFFER_ITEMS(&voice->told, const struct told)[i].episode;
        struct episode each;
        if (id && history_find(&voice->npc->mind->history, id, &each) &&
            (!deed->id || each.importance > deed->importance))
            *deed = each;
    }
    return deed->id != 0;
}

static void add_mention(const struct voice *voice, struct antecedents *next, struct text id)
{
    const struct terms *terms = &voice->world->terms;
    bool is_present =
        voice->agreement == AGREE_FIRST && (text_equal(id, terms_text(terms, voice->npc->id)) ||
                                            text_equal(id, terms_text(terms, voice->listener)));
    size_t at = 0;
    while (at < QUESTION_MAX_MENTIONS && next->mentions[at].size > 0 &&
           !text_equal(next->mentions[at], id))
        at++;
    if (at < QUESTION_MAX_MENTIONS && !is_present)
        next->mentions[at] = id;
}

static void add_mentions(const struct voice *voice, struct antecedents *next, const term_id *ids,
                         size_t count)
{
    const struct terms *terms = &voice->world->terms;
    for (size_t i = 0; i < count; i++) {
        if (ids[i] && terms_get(terms, ids[i])->kind == TERM_ID && !terms_is_someone(terms, ids[i]))
            add_mention(voice, next, terms_text(terms, ids[i]));
    }
}

void reply_put_thread(const struct reply *reply, struct buffer *out)
{
    const struct voice *voice = reply->voice;
    const struct antecedents *last = &reply->question->before;
    struct question question = *reply->question;
    struct antecedents *next = &question.before;
    *next = (struct antecedents){terms_text(&voice->world->terms, voice->npc->id)};
    add_mentions(voice, next, reply->mentions.terms, reply->mentions.count);
    add_mentions(voice, next, (term_id[]){reply->other, reply->topic.terms[0]}, 2);
    struct episode deed;
    if (find_main_deed(reply, &deed)) {
        add_told(next, deed.id);
        term_id parts[] = {episode_actor(&deed, voice->npc->id), deed.target,
                           objects_next(&deed.objects, &(size_t){0}), deed.place,
                           clause_teller(voice, &deed)};
        add_mentions(voice, next, parts, COUNT_OF(parts));
    }
    for (size_t i = 0; i < BUFFER_COUNT(&voice->told, struct told); i++)
        add_told(next, BUFFER_ITEMS(&voice->told, const struct told)[i].episode);
    for (size_t i = 0; i < QUESTION_MAX_TOLD && (question.marks & (MARK_ELSE | MARK_SAME_DEED));
         i++)
        add_told(next, last->told[i]);
    add_mentions(voice, next, &voice->npc->id, 1);
    for (size_t i = 0; i < QUESTION_MAX_MENTIONS; i++)
        add_mention(voice, next, last->mentions[i]);
    thread_put(&question, out);
}
