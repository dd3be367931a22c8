// Replies about people: who they are, and whom the NPC likes.
#include "store/language/render/feelings.h"
#include "store/language/render/names.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/relations.h"

#define MOST_PEOPLE 4
#define INTRODUCTION_SENTENCES 3
#define FAINT_REGARD 0.02

term_id reply_find_subject(struct reply *reply)
{
    term_id subject = topic_id(reply->voice->world, &reply->topic);
    reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    if (!subject) {
        reply_query(reply, QUERY_RECALL)->about = reply_subject(reply, 0);
        reply_say_unknown(reply, word(reply->voice, unknown_one));
    }
    return subject;
}

void reply_tell_ground(struct reply *reply, const struct referent *referent, term_id subject)
{
    struct voice *voice = reply->voice;
    struct episode deed;
    const char *relation =
        referent->way == BY_RELATION
            ? feelings_tie(voice,
                           (struct term_list){referent->owner ? &referent->owner : &subject, 1})
            : NULL;
    if (relation)
        reply_say(reply, relation);
    else if (referent->attr)
        reply_tell_belief(reply, referent->way == BY_OWNER ? referent->owner : subject,
                          terms_text(&voice->world->terms, referent->attr));
    else if (referent->episode &&
             history_find(&voice->npc->mind->history, referent->episode, &deed))
        reply_tell_deed(reply, &deed);
}

// The owner's attributes that name those people: a father and a mother, for "parents".
static void tell_links(struct reply *reply, term_id owner, const struct topic *people)
{
    const struct world *world = reply->voice->world;
    struct buffer beliefs = referent_beliefs(reply->voice, owner);
    term_id told = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&beliefs, struct held); i++) {
        struct held held = BUFFER_ITEMS(&beliefs, struct held)[i];
        const struct entity *link = world_entity_spelt(world, held.value);
        if (link && held.attr != told && topic_has(people, link->id)) {
            reply_tell_belief(reply, owner, terms_text(&world->terms, held.attr));
            told = held.attr;
        }
    }
    buffer_close(&beliefs);
}

void reply_tell_grounds(struct reply *reply, const struct referent *referent)
{
    const struct topic *people = &referent->topic;
    if (referent->way == BY_OWNER)
        tell_links(reply, referent->owner, people);
    for (uint32_t i = 0; i < people->count && i < MOST_PEOPLE; i++) {
        reply_mention(reply, people->terms[i]);
        if (referent->way != BY_OWNER)
            reply_tell_ground(reply, referent, people->terms[i]);
        reply_tell_death(reply, people->terms[i]);
    }
    if (people->count > MOST_PEOPLE) {
        struct term_list rest = {people->terms + MOST_PEOPLE, people->count - MOST_PEOPLE};
        reply_say(reply, say_of(reply->voice, rest.count > 1 ? AGREE_PLURAL : AGREE_THIRD,
                                also_these, name_list(reply->voice, rest, ROLE_TARGET)));
    }
}

void reply_name(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id subject = reply_find_subject(reply);
    if (!subject)
        return;
    const char *name = name_in_full(voice, subject, ROLE_ACTOR).text;
    if (subject == voice->npc->id)
        reply_say(reply, say(voice, my_name, name));
    else if (subject == voice->listener)
        reply_say(reply, say(voice, your_name, name));
    else if (reply->referent.way >= BY_RELATION)
        reply_tell_grounds(reply, &reply->referent);
    else
        reply_say(reply, say(voice, their_name, name));
}

void reply_introduce(struct reply *reply)
{
    reply_name(reply);
    reply_looks(reply);
    reply->question->topic = text_of("");
    reply->question->sentences =
        reply->question->sentences > 0 ? reply->question->sentences : INTRODUCTION_SENTENCES;
    reply_story(reply);
}

void reply_who_is(struct reply *reply)
{
    struct voice *voice = reply->voice;
    if (topic_has(&reply->topic, voice->npc->id) && reply->topic.count == 1) {
        reply_name(reply);
        if (reply->referent.owner)
            reply_tell_ground(reply, &reply->referent, voice->npc->id);
        else
            reply_tell_attribute(reply, voice->npc->id, text_of("job"));
    } else if (reply->referent.way >= BY_RELATION && reply_find_subject(reply)) {
        reply_tell_grounds(reply, &reply->referent);
    } else if (reply->text.size == 0) {
        reply_knows(reply);
    }
}

struct regard {
    double amount;
    struct text id;
    term_id subject;
};

static int strongest_first(const void *first, const void *second)
{
    const struct regard *a = first;
    const struct regard *b = second;
    return a->amount != b->amount ? ORDER(b->amount, a->amount) : text_compare(a->id, b->id);
}

void reply_likes(struct reply *reply)
{
    const struct voice *voice = reply->voice;
    enum question_kind kind = reply->question->kind;
    struct keymap people = inquiry_acquaintances(voice->world, voice->npc);
    struct shortlist best = SHORTLIST(struct regard, MOST_PEOPLE - 1, strongest_first);
    for (uint32_t i = 0; i < people.count; i++) {
        term_id subject = (term_id)people.keys[i];
        double amount =
            kind == QUESTION_LOVES
                ? millionths_value(relation_to(voice->world, voice->npc, subject).romance)
                : opinion_regard(voice->world, voice->npc, subject) *
                      (kind == QUESTION_LIKES ? 1 : -1);
        if (amount >= FAINT_REGARD)
            shortlist_offer(&best, &(struct regard){
                                       amount, terms_text(&voice->world->terms, subject), subject});
    }
    const struct regard *all = shortlist_finish(&best);
    for (size_t i = 0; i < best.count; i++) {
        reply_mention(reply, all[i].subject);
        reply_tell_standing(reply, all[i].subject);
    }
    if (best.count > 0)
        reply_query(reply, QUERY_OPINION)->subject = all->id;
    if (reply->text.size == 0)
        reply_say(reply, word(reply->voice, nobody_special));
    shortlist_close(&best);
    keymap_close(&people);
}

void reply_courtesy(struct reply *reply)
{
    struct voice *voice = reply->voice;
    enum question_kind kind = reply->question->kind;
    if (kind != QUESTION_GREETING && kind != QUESTION_WELFARE) {
        reply_say(reply, kind == QUESTION_THANKS       ? word(voice, welcome)
                         : kind == QUESTION_CONDOLENCE ? word(voice, thanks)
                                                       : word(voice, goodbye));
        return;
    }
    reply_say(reply,
              voice->listener && voice->listener != voice->npc->id
                  ? say(voice, hello_again, name_in_full(voice, voice->listener, ROLE_ACTOR).text)
                  : word(voice, hello));
    if (kind == QUESTION_WELFARE && !reply_tell_attribute(reply, voice->npc->id, text_of("mood")) &&
        voice->npc->mind->history.count > 0)
        reply_doing(reply);
}
