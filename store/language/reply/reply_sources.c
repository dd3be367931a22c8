// Replies about who told the NPC of something, and who else knows of it.
#include "store/language/render/clause.h"
#include "store/language/render/names.h"
#include "store/language/render/portrait.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/common_knowledge.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/rumours.h"

#define MOST_REASONS 3

// The one that the topic describes, or else the one that was just told.
static bool find_meant_deed(struct reply *reply, struct episode *deed)
{
    return (reply->question->topic.size == 0 &&
            history_find(&reply->voice->npc->mind->history, reply->question->before.told[0],
                         deed)) ||
           reply_find_deed(reply, ~0U, false, deed);
}

// Of the NPC's acquaintances, those who know of the deed on those grounds.
static bool tell_knowers(struct reply *reply, const struct episode *deed, enum grounds grounds)
{
    struct voice *voice = reply->voice;
    struct keymap people = inquiry_acquaintances(voice->world, voice->npc);
    struct term_list audience = group_members(&voice->world->terms, deed->audience);
    for (uint32_t i = 0; i < audience.count; i++)
        keymap_add(&people, audience.ids[i]);
    for (uint32_t i = 0; i < beliefs_of(voice->npc)->names.ids.count; i++)
        keymap_add(&people, name_table_term(&beliefs_of(voice->npc)->names.ids, i + 1));
    bool asks_of_victim =
        reply->question->kind == QUESTION_WHO_KNOWS && !(deed->flags & EPISODE_FATAL);
    struct buffer found = {0};
    for (uint32_t i = 0; i < people.count; i++) {
        term_id id = (term_id)people.keys[i];
        if (id && (id != deed->target || grounds != GROUNDS_SAW || asks_of_victim) &&
            !terms_is_someone(&voice->world->terms, id) &&
            common_knowledge_with(voice->world, voice->npc, id, deed) == grounds) {
            BUFFER_PUSH(&found, id);
            reply_mention(reply, id);
        }
    }
    struct term_list ids = {BUFFER_ITEMS(&found, term_id), (uint32_t)BUFFER_COUNT(&found, term_id)};
    if (ids.count > 0 && grounds == GROUNDS_SAW)
        reply_say(reply, say_of(voice,
                                ids.count > 1 ? AGREE_PLURAL
                                              : name_of(voice, ids.ids[0], ROLE_ACTOR).agreement,
                                were_there, name_list(voice, ids, ROLE_ACTOR)));
    else if (ids.count > 0)
        reply_say(reply, say(voice, have_told, name_list(voice, ids, ROLE_TARGET)));
    buffer_close(&found);
    keymap_close(&people);
    return ids.count > 0;
}

bool reply_tell_witnesses(struct reply *reply, const struct episode *deed)
{
    return tell_knowers(reply, deed, GROUNDS_SAW);
}

// An NPC knows only whom it saw there, and whom it has spoken with.
void reply_who_knows(struct reply *reply)
{
    struct episode deed;
    if (!find_meant_deed(reply, &deed)) {
        reply_knows(reply);
        return;
    }
    reply_tell_deed(reply, &deed);
    bool has_witnesses = reply_tell_witnesses(reply, &deed);
    if (reply->question->kind == QUESTION_WHO_SAW && !has_witnesses)
        reply_say(reply, deed.via == VIA_HEARD ? word(reply->voice, not_there)
                                               : word(reply->voice, no_witnesses));
    if (reply->question->kind == QUESTION_WHO_KNOWS && !tell_knowers(reply, &deed, GROUNDS_TOLD) &&
        !has_witnesses)
        reply_say(reply, word(reply->voice, unknown_knowers));
}

static bool find_framed_deed(struct reply *reply, struct episode *deed)
{
    struct deed_matches matches =
        deed_matches_of(&reply->referents, &reply->pattern, &reply->period);
    bool is_found = matches.fit <= FIT_LOOSE;
    if (is_found)
        *deed = deed_matches_best(&matches)->deed;
    deed_matches_close(&matches);
    return is_found;
}

bool reply_tell_whether_known(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id other = reply->other;
    struct episode deed;
    reply->other = 0; // or it would have to be their deed
    bool is_found =
        reply->question->kind == QUESTION_DEED
            ? find_framed_deed(reply, &deed)
            : reply->question->topic.size > 0 && reply_find_deed(reply, ~0U, false, &deed);
    reply->other = other;
    enum grounds grounds =
        is_found ? common_knowledge_with(voice->world, voice->npc, other, &deed) : GROUNDS_NONE;
    struct name who = name_of(voice, other, ROLE_ACTOR);
    if (grounds == GROUNDS_TOLD)
        reply_say(reply, say(voice, have_told, name_of(voice, other, ROLE_TARGET).text));
    else if (grounds == GROUNDS_SAW)
        reply_say(reply, say_of(voice, who.agreement, were_there, who.text));
    else if (grounds == GROUNDS_HEARD)
        reply_tell_deed(reply, &deed);
    return grounds > GROUNDS_OWN;
}

void reply_witnessed(struct reply *reply)
{
    struct episode deed;
    if (!find_meant_deed(reply, &deed)) {
        reply_saw(reply);
        return;
    }
    reply_say(reply, deed.via == VIA_HEARD ? word(reply->voice, no) : word(reply->voice, yes));
    reply_tell_deed(reply, &deed);
}

static void tell_facts_said(struct reply *reply, term_id partner, enum grounds grounds, size_t room)
{
    const struct voice *voice = reply->voice;
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *model = model_at(beliefs, i);
        term_id last = 0;
        for (struct facet_cursor at = facet_cursor_in(model); room > 0 && facet_next(&at);) {
            if (at.head.attr == last || !at.head.believed.value ||
                (at.head.flags & FACET_WHEREABOUTS) ||
                common_knowledge_was_said(voice->world, voice->npc, partner, &at) != grounds)
                continue;
            last = at.head.attr;
            room -=
                reply_tell_belief(reply, model->subject.id, terms_text(&voice->world->terms, last));
        }
    }
}

// A conversation is no deed, but what was heard in it shows when it was.
bool reply_tell_last_talk(struct reply *reply, term_id partner)
{
    struct voice *voice = reply->voice;
    int64_t latest = INT64_MIN;
    for (struct history_reader reader = history_read(&voice->npc->mind->history);
         partner && history_next(&reader);) {
        const struct episode *deed = history_whole(&reader);
        if (clause_teller(voice, deed) == partner &&
            period_overlaps(&reply->period, &voice->world->rules->calendar, deed->heard_at,
                            deed->heard_at + 1))
            latest = max_i64(latest, deed->heard_at);
    }
    if (latest == INT64_MIN)
        return false;
    reply_query(reply, QUERY_RECALL)->vias = 1U << VIA_HEARD;
    reply_say(reply, say(voice, spoke, times_moment(voice, moment_at(voice, latest)),
                         name_of(voice, partner, ROLE_TARGET).text));
    return true;
}

static int weightiest_first(const void *a, const void *b)
{
    return topic_prefers(a, b, false) ? -1 : topic_prefers(b, a, false);
}

void reply_told(struct reply *reply)
{
    const struct voice *voice = reply->voice;
    term_id partner = topic_id(voice->world, &reply->topic);
    bool is_to = reply->question->kind == QUESTION_TOLD_TO;
    struct shortlist deeds = SHORTLIST(struct episode, MOST_REASONS, weightiest_first);
    for (struct history_reader reader = history_read(&voice->npc->mind->history);
         partner && history_next(&reader);) {
        const struct episode *deed = history_whole(&reader);
        if (is_to ? rumour_exchange(voice->npc, deed->id, partner) == EXCHANGE_TOLD_THEM
                  : deed->via == VIA_HEARD && clause_teller(voice, deed) == partner &&
                        period_overlaps(&reply->period, &voice->world->rules->calendar,
                                        deed->heard_at, deed->heard_at + 1))
            shortlist_offer(&deeds, deed);
    }
    if (partner)
        reply_tell_lines_with(reply, partner, is_to);
    const struct episode *all = shortlist_finish(&deeds);
    for (size_t i = 0; i < deeds.count; i++)
        reply_tell_deed(reply, all + i);
    if (partner)
        tell_facts_said(reply, partner, is_to ? GROUNDS_TOLD : GROUNDS_HEARD,
                        MOST_REASONS - deeds.count);
    reply_query(reply, QUERY_RECALL)->vias = is_to ? 0 : 1U << VIA_HEARD;
    if (reply->text.size == 0)
        reply_say(reply,
                  is_to ? word(reply->voice, told_nothing) : word(reply->voice, heard_nothing));
    shortlist_close(&deeds);
}

void reply_who_told(struct reply *reply)
{
    struct voice *voice = reply->voice;
    bool has_topic = reply->question->topic.size > 0;
    term_id subject = topic_id(voice->world, &reply->topic);
    struct buffer lines = {0};
    struct episode deed;
    bool is_heard = reply_find_deed(reply, 1U << VIA_HEARD, false, &deed);
    if (reply_holds_beliefs(voice, subject) && !(is_heard && (deed.flags & EPISODE_FATAL)))
        portrait_hearsay(voice, subject, &PERIOD_ALL_TIME, &lines);
    if (!has_topic &&
        history_find(&voice->npc->mind->history, reply->question->before.told[0], &deed)) {
        if (deed.via != VIA_HEARD)
            reply_say(reply, word(voice, own_eyes));
        reply_tell_deed(reply, &deed);
    } else if (!has_topic && reply->question->before.npc.size > 0) { // it has told no deed
        reply_say(reply, word(voice, nothing_more));
    } else if (is_heard) {
        reply_tell_deed(reply, &deed);
    } else if (lines.size > 0) {
        reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    } else if (has_topic && reply_find_deed(reply, ~0U, false, &deed)) {
        reply_say(reply, word(voice, own_eyes));
        reply_tell_deed(reply, &deed);
    } else {
        reply_query(reply, QUERY_RECALL)->vias = 1U << VIA_HEARD;
        reply->query.about = reply_subject(reply, 0);
        reply_say_unknown(reply, has_topic ? word(voice, nobody_told) : word(voice, heard_nothing));
    }
    lines_put(voice, &lines, MOST_REASONS, &reply->text);
    buffer_close(&lines);
}
