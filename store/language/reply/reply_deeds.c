// Replies about a deed: any part of it, and whether it happened.
#include "store/language/render/clause.h"
#include "store/language/render/names.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/opinion/masks.h"

#define MOST_DEEDS 3
#define MOST_LISTED 4

void reply_tell_with_mask(struct reply *reply, const struct episode *deed)
{
    reply_tell_deed(reply, deed);
    if (deed->actor && topic_wearer_of(reply->voice->world, reply->voice->npc, deed->actor))
        reply_tell_belief(reply, deed->actor, IDENTITY);
}

static const char *name_value(struct reply *reply, term_id value)
{
    enum asked asked = reply->question->asked;
    return asked == ASKED_PLACE
               ? name_place(reply->voice, value)
               : name_of(reply->voice, value,
                         asked == ASKED_THING || asked == ASKED_MEANS ? ROLE_THING : ROLE_TARGET)
                     .text;
}

// A sentence about a deed leaves out objects whose part in it is unclear.
static bool is_said(struct reply *reply, term_id value)
{
    enum asked asked = reply->question->asked;
    return (asked != ASKED_THING && asked != ASKED_MEANS) ||
           mentions(voice_keep(reply->voice, buffer_text(&reply->text)),
                    last_word(name_value(reply, value)).text);
}

// `told` has the values of the deeds that were told, and the rest are listed.
static void list_the_rest(struct reply *reply, const struct keymap *values,
                          const struct keymap *told)
{
    struct voice *voice = reply->voice;
    const char *names[MOST_LISTED];
    size_t count = 0;
    for (uint32_t i = 0; i < values->count; i++) {
        term_id value = (term_id)values->keys[i];
        if (keymap_find(told, value) != KEYMAP_ABSENT && is_said(reply, value))
            continue;
        if (count < MOST_LISTED)
            names[count] = name_value(reply, value);
        count++;
    }
    const char *list = voice_list_some(voice, names, count, MOST_LISTED);
    if (count > 0 && reply->question->asked == ASKED_PLACE)
        reply_say(reply, say(voice, also_there, list));
    else if (count > 0)
        reply_say(reply, say_of(voice, count > 1 ? AGREE_PLURAL : AGREE_THIRD, also_these, list));
}

// Up to three values are told each with its deed. Of more, one deed stands for them all.
void reply_tell_values(struct reply *reply, const struct deed_matches *matches)
{
    bool wants_one = reply->pattern.is_vague || (reply->question->marks & (MARK_FIRST | MARK_LAST));
    size_t most = wants_one || matches->values.count > MOST_DEEDS ? 1 : MOST_DEEDS;
    struct keymap told = keymap_of(0);
    for (size_t i = 0, count = 0; i < matches->best.count && count < most; i++) {
        term_id room[OBJECTS_MAX];
        struct term_list values = deed_match_values(reply->voice, reply->question->asked,
                                                    deed_matches_best(matches) + i, room);
        uint32_t known = told.count;
        for (uint32_t j = 0; j < values.count; j++) {
            keymap_add(&told, values.ids[j]);
            reply_mention(reply, values.ids[j]);
        }
        if (count == 0 || told.count > known) {
            reply_tell_with_mask(reply, &deed_matches_best(matches)[i].deed);
            count++;
        }
    }
    if (told.count == 0 && reply->question->asked == ASKED_PLACE)
        reply_say(reply, word(reply->voice, unknown_where));
    if (told.count == 0 && reply->question->asked == ASKED_COMPANY)
        reply_say(reply, word(reply->voice, no_company));
    list_the_rest(reply, wants_one ? &told : &matches->values, &told);
    keymap_close(&told);
}

static bool is_alike(const struct deed_match *a, const struct deed_match *b)
{
    return a->deed.parent == b->deed.id || b->deed.parent == a->deed.id ||
           (a->actor == b->actor && a->target == b->target && a->deed.task == b->deed.task);
}

// The weightiest few, in the order in which they happened.
static void tell_events(struct reply *reply, const struct deed_matches *matches)
{
    const struct deed_match *chosen[MOST_DEEDS];
    size_t count = 0;
    size_t most = reply->question->sentences == 1 ? 1 : MOST_DEEDS;
    for (const struct deed_match *each = deed_matches_best(matches);
         each < deed_matches_best(matches) + matches->best.count && count < most; each++) {
        bool is_new = true;
        for (size_t i = 0; i < count; i++)
            is_new &= !is_alike(each, chosen[i]);
        size_t at = count;
        for (; is_new && at > 0 && chosen[at - 1]->deed.start > each->deed.start; at--)
            chosen[at] = chosen[at - 1];
        if (is_new)
            chosen[at] = each;
        count += is_new;
    }
    for (size_t i = 0; i < count; i++)
        reply_tell_with_mask(reply, &chosen[i]->deed);
}

static void tell_last_time(struct reply *reply, const struct episode *deed)
{
    struct voice *voice = reply->voice;
    struct deed_sketch sketch = sketch_of(voice, deed);
    for (size_t i = 0; i < reply->pattern.frame.count; i++) {
        term_id named = topic_id(voice->world, &reply->pattern.given[i].topic);
        sketch.object_in_focus =
            objects_have(&deed->objects, named) ? named : sketch.object_in_focus;
    }
    struct predicate predicate = clause_of(voice, &sketch);
    reply_query_when(reply, sketch.task);
    reply_say(reply, say(voice, last_did, times_moment(voice, moment_of(voice, deed)),
                         FORMS_OF(predicate)));
    voice_note_told(voice, (struct told_list){&(struct told){deed->id}, 1});
}

static void tell_time(struct reply *reply, const struct deed_matches *matches)
{
    const struct episode *deed = &deed_matches_best(matches)->deed;
    unsigned marks = reply->question->marks;
    bool is_own = deed->via == VIA_SELF && !(marks & MARK_FIRST) && !reply->pattern.episode;
    if (is_own && (marks & MARK_HABIT) &&
        reply_tell_usual_time(reply, task_name(&reply->voice->world->terms, deed->task)))
        return;
    if (is_own && (matches->times > 1 || (marks & MARK_LAST)))
        tell_last_time(reply, deed);
    else
        reply_tell_with_mask(reply, deed);
}

// A story says "every morning" where a count would only be of the times that have not faded.
static void tell_count(struct reply *reply, const struct deed_matches *matches)
{
    struct voice *voice = reply->voice;
    const struct episode *deed = &deed_matches_best(matches)->deed;
    if (reply->question->marks & MARK_HABIT) {
        struct story_query query = {
            reply->period, &(struct topic){{task_name(&voice->world->terms, deed->task)}, 1},
            .sentences = 1, .actor = deed->actor};
        reply_query_when(reply, query.topic->terms[0]);
        if (story_put_if_any(voice, &query, &reply->text))
            return;
    }
    reply_say(reply,
              say(voice, remembered_times,
                  matches->times > 1 ? times_counted(voice, matches->times) : word(voice, once)));
    reply_tell_with_mask(reply, deed);
}

// What is left to say of a deed is its words and reasons, and what the NPC makes of its people.
static void tell_more(struct reply *reply, const struct episode *deed)
{
    struct voice *voice = reply->voice;
    if (deed->via == VIA_SELF)
        reply_tell_reasons(reply, deed);
    else
        reply_tell_with_mask(reply, deed);
    if (deed->text)
        reply_say(reply, say(voice, its_words,
                             voice_quote(voice, terms_text(&voice->world->terms, deed->text))));
    term_id people[] = {deed->actor, deed->target};
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        if (people[i] && people[i] != voice->npc->id)
            reply_tell_standing(reply, people[i]);
    }
}

// "Where?" needs only the place, as the deed has just been told.
static bool tell_briefly(struct reply *reply, const struct deed_match *match)
{
    struct voice *voice = reply->voice;
    enum asked asked = reply->question->asked;
    term_id room[OBJECTS_MAX];
    struct term_list values = deed_match_values(voice, asked, match, room);
    const char *text = NULL;
    if (asked == ASKED_TIME)
        text = times_moment(voice, moment_of(voice, &match->deed));
    else if (asked == ASKED_PLACE)
        text = values.count > 0 ? name_place(voice, values.ids[0]) : word(voice, unknown_where);
    else if (asked == ASKED_COMPANY && !match->deed.companions)
        text = word(voice, no_company);
    else if (asked == ASKED_REASON && match->deed.via != VIA_SELF)
        text = word(voice, unknown_reason);
    else if (asked >= ASKED_ACTOR && asked <= ASKED_MEANS && values.count > 0 &&
             !term_list_has(values, voice->npc->id) &&
             (asked != ASKED_THING || match->deed.objects.size > 0))
        text = name_list(voice, values,
                         asked == ASKED_THING || asked == ASKED_MEANS ? ROLE_THING : ROLE_TARGET);
    if (!text || !*text)
        return false;
    reply_say(reply, text);
    for (uint32_t i = 0; i < values.count; i++)
        reply_mention(reply, values.ids[i]);

    reply_query(reply, QUERY_RECALL)->about =
        reply_subject(reply, task_name(&voice->world->terms, match->deed.task));
    voice_note_told(voice, (struct told_list){&(struct told){match->deed.id}, 1});
    return true;
}

static void answer(struct reply *reply, const struct deed_matches *matches)
{
    const struct episode *deed = &deed_matches_best(matches)->deed;
    if ((reply->question->marks & MARK_SAME_DEED) &&
        tell_briefly(reply, deed_matches_best(matches)))
        return;
    switch (reply->question->asked) {
    case ASKED_WHETHER:
        if (matches->fit == FIT_EXACT &&
            (deed->via != VIA_HEARD ||
             ((reply->question->marks & MARK_SAME_DEED) && !(deed->flags & EPISODE_DOUBTED))))
            reply_say(reply, word(reply->voice, yes));
        reply_tell_with_mask(reply, deed);
        break;
    case ASKED_TIME:
        tell_time(reply, matches);
        break;
    case ASKED_REASON:
        if (deed->via == VIA_SELF) {
            reply_tell_reasons(reply, deed);
            break;
        }
        reply_say(reply, word(reply->voice, unknown_reason));
        reply_tell_with_mask(reply, deed);
        break;
    case ASKED_COUNT:
        tell_count(reply, matches);
        break;
    case ASKED_EVENT:
        tell_events(reply, matches);
        break;
    case ASKED_MORE:
        tell_more(reply, deed);
        break;
    default:
        if (reply->question->asked == ASKED_THING &&
            deed_pattern_has_verb(&reply->pattern, "do|doing|done"))
            tell_events(reply, matches);
        else
            reply_tell_values(reply, matches);
    }
}

void reply_deed(struct reply *reply)
{
    struct deed_matches matches =
        deed_matches_of(&reply->referents, &reply->pattern, &reply->period);
    if (reply->pattern.has_actor)
        reply_mention(reply, topic_id(reply->voice->world, &reply->pattern.actor.topic));
    bool is_presence = deed_pattern_has_verb(&reply->pattern, "be");
    if (matches.fit <= FIT_OTHER_TIME && (reply->question->marks & MARK_WHICH_CAME_FIRST)) {
        reply_say(reply, matches.fit == FIT_OTHER_TIME ? word(reply->voice, it_was_after)
                                                       : word(reply->voice, it_was_before));
        reply_tell_with_mask(reply, &deed_matches_best(&matches)->deed);
    } else if (matches.fit <= FIT_LOOSE) {
        answer(reply, &matches);
        if (is_presence && !reply->pattern.has_actor) {
            reply_tell_witnesses(reply, &deed_matches_best(&matches)->deed);
            reply_tell_presence(reply);
        }
    } else {
        reply_no_deed(reply, &matches);
    }
    deed_matches_close(&matches);
}
