// Replies to a question that no deed fits: what happened instead, or what else the NPC knows.
#include "store/language/render/names.h"
#include "store/language/reply/keepers.h"
#include "store/language/reply/reply.h"

// With these, a question that fits no deed was most likely about something else.
#define VERBS_OF_NO_DEED                                                                           \
    "get|got|have|had|tell|told|say|said|know|knew|known|think|thought|reckon|believe|feel|felt|"  \
    "mean|meant|wonder|wondering|want|need|like|stand|remember|hear|heard|look|seem|call|called"

static bool asks_of_itself(const struct reply *reply)
{
    return topic_has(&reply->pattern.actor.topic, reply->voice->npc->id);
}

static void say_no(struct reply *reply)
{
    struct voice *voice = reply->voice;
    const struct deed_pattern *pattern = &reply->pattern;
    reply_say(
        reply,
        pattern->has_actor && pattern->actor.topic.count == 0
            ? (pattern->actor.is_stranger ? word(voice, not_met) : word(voice, unknown_person))
        : reply->question->marks & MARK_ELSE ? word(voice, nothing_more)
        : asks_of_itself(reply)
            ? (deed_pattern_has_verb(pattern, "be") ? word(voice, not_there) : word(voice, never))
        : reply->question->asked == ASKED_WHETHER ? word(voice, not_known)
                                                  : word(voice, unknown));
}

// It may be the player's word for something that the NPC knows: "booze" for rum, "the boy" for Pip.
static bool may_mean_the_same(const struct reply *reply, enum fit fit)
{
    const struct deed_pattern *pattern = &reply->pattern;
    struct text actor = reply->question->actor;
    if (pattern->is_vague && pattern->episode) // "why did he do it?", whoever "he" was taken for
        return true;
    if (fit == FIT_OTHER_TIME) // "at night" need not be last night
        return reply_part_asked(reply) != NULL;
    if (fit == FIT_OTHER_ACTOR) // "his wife", but not "Zed"
        return pattern->actor.topic.count == 0 && text_contains(actor, text_of(" "));
    for (size_t i = 0; i < pattern->frame.count && fit == FIT_OTHER_PART; i++) {
        const struct referent *given = &pattern->given[i];
        if (given->topic.count == 0 || // or somebody has been taken for a place
            (given->way == BY_ATTRIBUTE && pattern->frame.given[i].joint == JOINT_AT))
            return true;
    }
    return false;
}

// Only one person did a deed that stands out, so the NPC can deny that another did.
static void correct(struct reply *reply, const struct deed_matches *matches)
{
    struct voice *voice = reply->voice;
    const struct episode *deed = &deed_matches_best(matches)->deed;
    bool is_single = deed->valence < 0 || (groups_is_notable(voice->rules, deed) &&
                                           reply->pattern.given->way != BY_PRONOUN);
    bool may_fit = may_mean_the_same(reply, matches->fit);
    if (matches->fit == FIT_OTHER_ACTOR && !may_fit && is_single && deed->via != VIA_HEARD &&
        reply->pattern.frame.count > 0)
        reply_say(reply, word(voice, no));
    else if (matches->fit == FIT_OTHER_TIME && !may_fit)
        reply_say(reply, word(voice, not_then));
    else if (matches->fit == FIT_OTHER_VERB && !(matches->knows_meaning && asks_of_itself(reply)))
        reply_say(reply, word(voice, this_much));
    else if (reply->question->asked != ASKED_WHETHER && !asks_of_itself(reply))
        reply_say(reply, may_fit ? word(voice, this_much) : word(voice, not_quite));
    else if (!may_fit)
        say_no(reply);
    if (matches->fit == FIT_OTHER_TIME && reply->question->asked <= ASKED_PLACE &&
        reply->question->asked != ASKED_WHETHER)
        reply_tell_values(reply, matches);
    else
        reply_tell_with_mask(reply, deed);
}

// Whose death is asked about, if the NPC knows them; or 0.
static term_id supposed_victim(struct reply *reply)
{
    const struct deed_pattern *pattern = &reply->pattern;
    const struct voice *voice = reply->voice;
    if (deed_pattern_has_verb(pattern, "die|died"))
        return topic_id(voice->world, &pattern->actor.topic);
    if (pattern->frame.count == 0 || pattern->frame.given[0].joint != JOINT_DIRECT ||
        !deed_pattern_has_verb(pattern, "kill|killed|murder|murdered"))
        return 0;
    return topic_id(voice->world, &pattern->given[0].topic);
}

static bool tell_killing_of(struct reply *reply, term_id victim)
{
    struct history_reader reader = history_read(&reply->voice->npc->mind->history);
    while (history_next(&reader)) {
        const struct episode *deed = history_whole(&reader);
        if ((deed->flags & EPISODE_FATAL) && deed->target == victim) {
            reply_tell_with_mask(reply, deed);
            return true;
        }
    }
    return false;
}

// "Who bakes?"
static bool asks_for_a_role(const struct reply *reply)
{
    struct verb base;
    enum form form;
    return !reply->pattern.has_actor &&
           verb_read(word_lower(reply->pattern.frame.verb).text, &base, &form) && form == FORM_DOES;
}

// That, and "has anyone died?", may be answered by beliefs.
static bool tell_of_people(struct reply *reply)
{
    const struct deed_pattern *pattern = &reply->pattern;
    struct referent people = {0};
    if (pattern->frame.count == 0 && !pattern->has_actor &&
        deed_pattern_has_verb(pattern, "die|died|killed"))
        referent_find_by_attributes(reply->voice, text_of("dead"), &people);
    if (asks_for_a_role(reply) && !keepers_find(reply->voice, pattern->frame.verb, &people) &&
        pattern->frame.count > 0 &&
        !keepers_find(reply->voice, pattern->frame.given->words, &people) &&
        deed_pattern_has_verb(pattern, "sells|makes")) // a spice merchant
        referent_find_by_attributes(reply->voice, pattern->frame.given->words, &people);
    reply_tell_grounds(reply, &people);
    return people.topic.count > 0;
}

static bool may_be_misread(const struct reply *reply, const struct deed_matches *matches)
{
    const struct deed_pattern *pattern = &reply->pattern;
    for (size_t i = 0; i < pattern->frame.count; i++) {
        if (deed_pattern_has_verb(pattern, "be|happen|do|did|done|doing") &&
            pattern->given[i].topic.count == 0 && word_is_strange(pattern->frame.given[i].words))
            return true;
    }
    return !matches->knows_verb || deed_pattern_has_verb(pattern, VERBS_OF_NO_DEED) ||
           (asks_for_a_role(reply) && !matches->knows_meaning) ||
           (pattern->actor.topic.count == 0 && !reply_could_be_a_name(reply->question->actor));
}

// "Who killed Tom?", of an NPC who may only have heard that he is dead.
static bool tell_of_a_death(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id victim = supposed_victim(reply);
    if (!victim || victim == voice->npc->id || name_is_a_thing(voice, victim) ||
        (reply->question->marks & MARK_ELSE))
        return false;
    if (tell_killing_of(reply, victim))
        return true;
    reply->topic = (struct topic){{victim}, 1, true};
    reply_dead(reply);
    if (voice_believes_dead(voice, victim))
        reply_say(reply, asks_of_itself(reply) ? word(voice, never) : word(voice, nothing_more));
    return true;
}

// "What does he teach?" and "who married Ida?" may be answered by an attribute.
static bool tell_standing(struct reply *reply)
{
    const struct deed_pattern *pattern = &reply->pattern;
    term_id holder = topic_id(reply->voice->world, &pattern->actor.topic);
    if (!holder && deed_pattern_has_verb(pattern, "married"))
        holder = topic_id(reply->voice->world, &pattern->given->topic);
    else if (!(reply->question->marks & MARK_HABIT) && !deed_pattern_has_verb(pattern, "marry"))
        return false;
    return holder && reply_tell_attribute(reply, holder, pattern->frame.verb);
}

static bool tell_last_talk(struct reply *reply)
{
    return asks_of_itself(reply) &&
           deed_pattern_has_verb(&reply->pattern, "talk|talked|speak|spoken|chat") &&
           reply_tell_last_talk(reply, topic_id(reply->voice->world, &reply->pattern.given->topic));
}

static bool tell_blend(struct reply *reply)
{
    if (!asks_of_itself(reply) || reply->question->when.size > 0)
        return false;
    reply->topic = topic_find(reply->voice->world, reply->voice->npc, reply->question->topic);
    return reply_tell_blend(reply);
}

// No deed is remembered, but a belief, a sight or a blend of days may answer.
static void answer_without_deed(struct reply *reply, const struct deed_matches *matches)
{
    // The first that does is taken.
    static bool (*const sources[])(struct reply *) = {tell_of_a_death, tell_standing,
                                                      tell_of_people,  reply_tell_routine,
                                                      tell_last_talk,  tell_blend};
    const struct question *question = reply->question;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i](reply))
            return;
    }
    if (matches->fit != FIT_NONE) {
        correct(reply, matches);
        return;
    }
    // "Who do you answer to?" is more likely about how things stand than about a deed.
    term_id actor = topic_id(reply->voice->world, &reply->pattern.actor.topic);
    if (actor && (question->marks & MARK_HABIT) && !matches->knows_meaning &&
        question->asked != ASKED_WHETHER && reply_tell_what_is_known(reply, actor))
        return;
    if (reply_tell_nearest(reply))
        return;
    reply->is_unread = may_be_misread(reply, matches);
    if (asks_of_itself(reply) && question->asked == ASKED_TIME)
        reply_query_when(reply, reply_task_or_id(reply));
    else
        reply_query_then(reply, QUERY_RECALL)->about = reply_subject(reply, 0);
    say_no(reply);
}

void reply_no_deed(struct reply *reply, const struct deed_matches *matches)
{
    const struct deed_pattern *pattern = &reply->pattern;
    term_id target = matches->fit <= FIT_OTHER_PART ? deed_matches_best(matches)->deed.target : 0;
    if (pattern->actor.is_stranger &&
        (matches->fit != FIT_OTHER_ACTOR || pattern->frame.count == 0))
        say_no(reply);
    else if (matches->fit == FIT_OTHER_TIME || (target && target == supposed_victim(reply)))
        correct(reply, matches);
    else if (!deed_pattern_has_verb(pattern, "be") || !reply_tell_presence(reply))
        answer_without_deed(reply, matches);
}
