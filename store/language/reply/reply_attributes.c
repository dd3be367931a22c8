// Replies about what people are like: their jobs, homes, looks and ties.
#include "store/language/render/names.h"
#include "store/language/render/portrait.h"
#include "store/language/render/story.h"
#include "store/language/reply/keepers.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/relations.h"
#include "store/mind/opinion/masks.h"

#define MOST_ATTRIBUTES 3
#define LOOKS_SENTENCES 3
#define VERDICTS                                                                                   \
    "good|bad|nice|kind|evil|honest|dishonest|trustworthy|reliable|dangerous|friendly|decent|"     \
    "mean|"                                                                                        \
    "liar|crook|friend|enemy|suspicious"

// Those whose name has all of the words; or with `by_value`, whose name or value has any.
static bool tell_fitting(struct reply *reply, term_id subject, struct text words, bool by_value)
{
    const struct world *world = reply->voice->world;
    struct buffer beliefs = referent_beliefs(reply->voice, subject);
    struct cue cue;
    cue_init(&cue, words);
    struct topic told = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&beliefs, struct held) && told.count < MOST_ATTRIBUTES;
         i++) {
        struct held held = BUFFER_ITEMS(&beliefs, struct held)[i];
        unsigned found = cue_match(&cue, world, held.attr).found;
        if ((by_value ? found || cue_match(&cue, world, held.value).found
                      : cue_is_met(&cue, found)) &&
            !topic_has(&told, held.attr) &&
            reply_tell_belief(reply, subject, terms_text(&world->terms, held.attr))) {
            told.terms[told.count++] = held.attr;
            const struct entity *link = world_entity_spelt(world, held.value);
            reply_mention(reply, link ? link->id : 0);
        }
    }
    if (told.count > 0)
        reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    cue_close(&cue);
    buffer_close(&beliefs);
    return told.count > 0;
}

bool reply_tell_attribute(struct reply *reply, term_id subject, struct text words)
{
    return tell_fitting(reply, subject, words, false);
}

bool reply_tell_what_is_known(struct reply *reply, term_id subject)
{
    struct buffer lines = {0};
    if (subject)
        portrait_beliefs(reply->voice, subject, 1, &lines);
    bool is_known = lines.size > 0;
    if (is_known) {
        reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
        reply_say(reply, word(reply->voice, this_much));
        lines_put(reply->voice, &lines, LOOKS_SENTENCES, &reply->text);
    }
    buffer_close(&lines);
    return is_known;
}

// Of an attribute that games commonly have, so that the NPC would know it by that name.
static bool is_familiar(struct text attr)
{
    struct cue cue;
    cue_init(&cue, attr);
    bool is_known = cue.count == 1 && (cue.has_kin || cue_has(&cue, "age"));
    cue_close(&cue);
    return is_known;
}

// "Your wife", where no attribute says who that is.
static bool tell_tie(struct reply *reply, term_id subject, struct text words)
{
    struct voice *voice = reply->voice;
    if (subject != voice->npc->id || voice->agreement != AGREE_FIRST)
        return false;
    struct referent ties = referent_find(
        &reply->referents, text_of(voice_print(voice, "your %.*s", (int)words.size, words.data)));
    if (ties.way != BY_RELATION || ties.topic.count == 0)
        return false;
    if (reply->question->kind == QUESTION_HAS)
        reply_say(reply, word(voice, yes));
    reply_tell_grounds(reply, &ties);
    return true;
}

static bool tell_wedding(struct reply *reply, term_id subject)
{
    struct voice *voice = reply->voice;
    struct cue cue;
    cue_init(&cue, text_of(voice_print(voice, "marry %s", voice_spell(voice, subject))));
    struct episode deed;
    bool is_known = topic_find_deed(voice->world, voice->npc,
                                    &(struct deed_search){&cue, PERIOD_ALL_TIME, ~0U, true}, &deed);
    if (is_known)
        reply_tell_deed(reply, &deed);
    cue_close(&cue);
    return is_known;
}

void reply_attribute(struct reply *reply)
{
    struct text attr = reply->question->attr;
    term_id subject = reply_find_subject(reply);
    if (!subject || reply_tell_attribute(reply, subject, attr) || tell_tie(reply, subject, attr) ||
        (text_is(attr, "spouse") && tell_wedding(reply, subject)))
        return;
    bool is_work = text_is(attr, "workplace") || text_is(attr, "job");
    bool is_told = is_work && (reply_tell_attribute(reply, subject, text_of("job")) ||
                               reply_tell_attribute(reply, subject, text_of("workplace")));
    if (is_work && subject == reply->voice->npc->id) { // its routine shows what it does, and where
        struct story_query routine = {PERIOD_ALL_TIME, .vias = 1U << VIA_SELF, .sentences = 2};
        is_told |= (text_is(attr, "workplace") && reply_tell_daytime_place(reply)) ||
                   story_put_if_any(reply->voice, &routine, &reply->text);
    }
    if (!is_told && !tell_fitting(reply, subject, attr, true) &&
        (is_familiar(attr) || !reply_tell_what_is_known(reply, subject))) {
        reply_say_unknown(reply, subject == reply->voice->npc->id
                                     ? word(reply->voice, nothing_to_tell)
                                     : word(reply->voice, cannot_say));
    }
}

// Failing an owner, its keeper, or whoever works or lives there.
void reply_whose(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct text attr = reply->question->attr;
    term_id place = reply->referent.way == BY_ATTRIBUTE ? 0 : topic_id(voice->world, &reply->topic);
    struct text words = place ? terms_text(&voice->world->terms, place) : reply->question->topic;
    bool wants_owner = text_is(attr, "owner");
    if (wants_owner && place && reply_tell_attribute(reply, place, attr))
        return;
    const char *attrs[] = {voice_keep(voice, attr), "workplace", "home"};
    struct referent people = {0};
    if (wants_owner && !keepers_find(voice, reply->question->topic, &people) && place)
        keepers_find(voice, text_of(name_of(voice, place, ROLE_PLACE).text), &people);
    for (size_t i = 0; i < (wants_owner ? COUNT_OF(attrs) : 1) && people.topic.count == 0; i++)
        referent_find_by_attributes(
            voice, text_of(voice_print(voice, "%s %.*s", attrs[i], (int)words.size, words.data)),
            &people);
    if (people.topic.count == 0 && text_is(attr, "workplace"))
        keepers_find(voice, reply->question->topic, &people);
    reply_query(reply, QUERY_RECALL)->about = words;
    reply_tell_grounds(reply, &people);
    struct episode deed;
    if (people.topic.count == 0 && place && text_is(attr, "with") &&
        reply_find_deed(reply, ~0U, true, &deed))
        reply_tell_deed(reply, &deed);
    else if (people.topic.count == 0 && place && text_is(attr, "with"))
        reply_where(reply);
    else if (people.topic.count == 0 && (place || !wants_owner))
        reply_say_unknown(reply, word(voice, cannot_say));
    else if (people.topic.count == 0)
        reply->is_unread = !reply_tell_nearest(reply);
}

void reply_looks(struct reply *reply)
{
    term_id subject = reply_find_subject(reply);
    if (!subject)
        return;
    if (reply->referent.way == BY_DEED)
        reply_tell_ground(reply, &reply->referent, subject);
    size_t said = reply->text.size;
    struct buffer lines = {0};
    portrait_beliefs(reply->voice, subject, 1, &lines);
    lines_put(reply->voice, &lines, LOOKS_SENTENCES, &reply->text);
    buffer_close(&lines);
    if (reply->text.size == said && reply->question->kind == QUESTION_LOOKS)
        reply_say(reply, word(reply->voice, cannot_say));
}

void reply_has(struct reply *reply)
{
    struct text words = reply->question->attr;
    term_id subject = reply_find_subject(reply);
    if (subject && !tell_tie(reply, subject, words) && !tell_fitting(reply, subject, words, true))
        reply_say_unknown(reply, word(reply->voice, not_known));
}

// Finds where the name ends in "Tom a miller", and gives the rest.
static struct tokens split_claim(struct reply *reply)
{
    struct tokens tokens;
    tokens_read(reply->question->topic, &tokens);
    size_t size =
        tokens_are(&tokens, 0, "you|I|he|she|it|they|that") ? 1 : tokens.count - (tokens.count > 0);
    for (; size > 0; size--) {
        if (tokens_lead_to_a_noun(&tokens, size - 1))
            continue;
        reply->referent =
            referent_find(&reply->referents, tokens_join(&tokens, 0, size, &reply->voice->blocks));
        reply->topic = reply->referent.topic;
        if (topic_id(reply->voice->world, &reply->topic))
            break;
    }
    return tokens_part(&tokens, size < tokens.count ? size : tokens.count, tokens.count);
}

static bool is_a_verdict(const struct tokens *claim)
{
    for (size_t i = 0; i < claim->count; i++) {
        if (tokens_are(claim, i, VERDICTS))
            return true;
    }
    return false;
}

static void deny_claim(struct reply *reply, term_id subject, const struct tokens *claim,
                       const struct referent *fitting)
{
    struct voice *voice = reply->voice;
    term_id named = topic_id(voice->world, &fitting->topic);
    bool is_trade = fitting->way == BY_ATTRIBUTE ||
                    english_is(WORD_TRADE, tokens_lower(claim, claim->count - 1).text);
    bool is_tie =
        tokens_are(claim, 0, "your") && relation_to(voice->world, voice->npc, subject).kind;
    if (!named && !is_tie && claim->count > 0 && word_is_strange(claim->at[claim->count - 1])) {
        // "A troublemaker" may be a word for anything that it knows of them.
        reply_say(reply, word(voice, this_much));
        reply->question->sentences = LOOKS_SENTENCES;
        reply_knows(reply);
        return;
    }
    bool is_sure = is_tie || (subject == voice->npc->id && (is_trade || named));
    reply_say(reply, is_sure ? word(voice, no) : word(voice, not_known));
    if (is_tie)
        reply_tell_ground(reply, &(struct referent){.way = BY_RELATION}, subject);
    if (is_trade)
        reply_tell_attribute(reply, subject, text_of("job"));
    if (named && fitting->way >= BY_RELATION && !tokens_are(claim, 0, "a|an"))
        reply_tell_grounds(reply, fitting);
}

void reply_is(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct tokens claim = split_claim(reply);
    term_id subject = topic_id(voice->world, &reply->topic);
    struct text words = tokens_join(&claim, 0, claim.count, &voice->blocks);
    if (!subject) {
        reply->is_unread = !reply->referent.is_stranger;
        reply_say(reply, word(voice, not_met));
        return;
    }
    reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    struct referent fitting = referent_find(&reply->referents, words);
    term_id named = topic_id(voice->world, &fitting.topic);
    if (topic_has(&fitting.topic, subject)) {
        reply_say(reply, word(voice, yes));
        reply_tell_ground(reply, &fitting, subject);
    } else if (is_a_verdict(&claim)) {
        reply_thinks(reply);
    } else if (named && topic_wearer_of(voice->world, voice->npc, named)) {
        reply_tell_belief(reply, named, IDENTITY);
    } else if (claim.count > 0 &&
               tokens_are(&claim, 0, "here|around|about|home|nearby|at|in|near")) {
        reply->question->kind = QUESTION_WHERE;
        reply_where(reply);
        reply->question->kind = QUESTION_IS;
    } else if (!tell_fitting(reply, subject, words, true)) {
        deny_claim(reply, subject, &claim, &fitting);
    }
}
