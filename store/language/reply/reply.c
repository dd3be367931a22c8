#include "store/language/reply/reply.h"

#include "store/language/parse/day_parts.h"
#include "store/language/parse/landmark.h"
#include "store/language/parse/tidy.h"
#include "store/language/render/story.h"
#include "store/language/render/timeline.h"

#define TIMELINE_EPISODES 1000
#define USUAL_SENTENCES 5
#define MAX_NAME_WORDS 6

// "After that" is within a day of the deed that was just told.
static bool find_period_beside(struct reply *reply)
{
    const struct voice *voice = reply->voice;
    struct tokens words;
    struct episode deed;
    tokens_read(reply->question->when, &words);
    if (words.count != 2 || !tokens_are(&words, 1, "that|it|this") ||
        !history_find(&voice->npc->mind->history, reply->question->before.told[0], &deed))
        return false;
    int64_t day = voice->world->rules->calendar.day_length;
    int64_t hour = day / 24;
    int64_t end = max_i64(deed.end, deed.start + 1);
    reply->period =
        tokens_are(&words, 0, "before|until") ? (struct period){deed.start - day, deed.start}
        : tokens_are(&words, 0, "during")     ? (struct period){deed.start - hour, end + hour}
        : tokens_are(&words, 0, "since")      ? (struct period){end, TICKS_FOREVER}
                                              : (struct period){end, end + day};
    return true;
}

// A player's "last night" or "Tuesday night" begins with the evening.
static void add_evening(struct reply *reply)
{
    const struct calendar *calendar = &reply->voice->world->rules->calendar;
    struct tokens words;
    tokens_read(reply->question->when, &words);
    bool is_night = tokens_are(&words, words.count - 1, "night") || tokens_are(&words, 1, "nights");
    if (!is_night || reply->has_own_period || reply->period.from == -TICKS_FOREVER ||
        reply->period.to - reply->period.from > calendar->day_length ||
        !parts_find(calendar, text_of("evening")))
        return;
    int64_t evening = calendar_window(calendar, parts_find(calendar, text_of("evening"))).from;
    reply->period = (struct period){
        reply->period.from - max_i64(reply->period.window.from - evening, 0), reply->period.to};
    reply->has_own_period = true;
}

static void find_period(struct reply *reply)
{
    const struct world *world = reply->voice->world;
    struct text when = reply->question->when;
    reply->period = question_period(&world->rules->calendar, world->clock, reply->question);
    reply->has_own_period = when.size > 0 && landmark_is_period(&world->rules->calendar, when);
    reply->lacks_landmark = reply->has_own_period && !find_period_beside(reply) &&
                            !landmark_period(world, reply->voice->npc, when, &reply->period);
    if ((reply->question->marks & MARK_TO_HEARER) || reply->voice->listener)
        add_evening(reply);
}

// "Tom's death" and "the fire at the mill" may be no deed that the NPC knows, and yet it knows of
// Tom, or of a fire.
static struct topic find_head(struct reply *reply)
{
    struct tokens tokens;
    tokens_read(reply->question->topic, &tokens);
    size_t size = 1;
    while (size < tokens.count &&
           !tokens_are(&tokens, size, "'s|of|at|in|on|from|with|near|around|being|getting|and|or"))
        size++;
    if (reply->question->kind != QUESTION_KNOWS && tokens_are(&tokens, size, "'s"))
        return (struct topic){0};
    struct text head =
        tokens_join(&tokens, 0, size < tokens.count ? size : 0, &reply->voice->blocks);
    reply->referent = referent_find(&reply->referents, head);
    return reply->referent.topic;
}

// "That" may be the deed that was just told.
static struct topic find_told_task(const struct reply *reply)
{
    struct episode deed;
    if (!history_find(&reply->voice->npc->mind->history, reply->question->before.told[0], &deed))
        return (struct topic){0};
    return (struct topic){{task_name(&reply->voice->world->terms, deed.task)}, 1};
}

static void find_topic(struct reply *reply)
{
    const struct voice *voice = reply->voice;
    const struct question *question = reply->question;
    reply->referent = referent_find(&reply->referents, question->topic);
    reply->topic = reply->referent.topic;
    bool is_pronoun = reply->referent.way == BY_PRONOUN;
    reply->topic.count = is_pronoun && reply->topic.count > 1 ? 1 : reply->topic.count;
    // Not every `kill` is the murder.
    if ((reply->topic.count == 0 && !is_pronoun) || text_is(question->topic, "the murder"))
        reply->topic = topic_find_described(voice->world, voice->npc, question->topic);
    if (text_is(question->topic, "that") ||
        (reply->topic.count == 0 && text_is(question->topic, "it")))
        reply->topic = find_told_task(reply);
    if (reply->topic.count == 0 && !is_pronoun &&
        (question->kind == QUESTION_KNOWS || question->kind == QUESTION_WHO_IS ||
         question->kind == QUESTION_WHERE))
        reply->topic = find_head(reply);
}

void reply_open(struct reply *reply, struct voice *voice, struct question *question)
{
    *reply = (struct reply){voice, question, {voice, question}};
    find_period(reply);
    if (question->kind == QUESTION_DEED)
        reply->pattern = deed_pattern_of(&reply->referents);
    else if (question->topic.size > 0 && question->kind != QUESTION_IS)
        find_topic(reply);
}

void reply_close(struct reply *reply)
{
    referents_close(&reply->referents);
    buffer_close(&reply->text);
}

bool reply_find_other(struct reply *reply)
{
    struct referent who = referent_find(&reply->referents, reply->question->who);
    term_id id = topic_id(reply->voice->world, &who.topic);
    reply->other = id == reply->voice->npc->id ? 0 : id;
    reply->referent.is_stranger |= who.is_stranger;
    return who.is_stranger || (id && (who.topic.count == 1 || who.way != BY_NAME));
}

static bool is_unknown(const struct referent *referent)
{
    return referent->topic.count == 0 && !referent->is_stranger;
}

struct text reply_unknown_name(const struct reply *reply)
{
    const struct question *question = reply->question;
    const struct deed_pattern *pattern = &reply->pattern;
    if (question->kind != QUESTION_DEED) {
        bool is_about_somebody = question->kind >= QUESTION_WHERE &&
                                 question->kind <= QUESTION_DEAD && question->kind != QUESTION_IS;
        return is_about_somebody && reply->topic.count == 0 && !reply->referent.is_stranger
                   ? question->topic
                   : text_of("");
    }
    if (pattern->has_actor && is_unknown(&pattern->actor))
        return question->actor;
    for (size_t i = 0; i < pattern->frame.count; i++) {
        struct text words = pattern->frame.given[i].words;
        if (is_unknown(&pattern->given[i]) && !memchr(words.data, ' ', words.size))
            return words;
    }
    return text_of("");
}

bool reply_could_be_a_name(struct text words)
{
    struct tokens tokens;
    bool could = tokens_read(words, &tokens) && tokens.count <= MAX_NAME_WORDS;
    for (size_t i = 0; could && i < tokens.count; i++)
        could =
            !tokens_are(&tokens, i,
                        AUXILIARIES_BUT_S "|" QUESTION_WORDS "|not|anything|anyone|any|at|and") &&
            (tokens.count == 1 || !tokens_are(&tokens, i, "you|I|me|it|there"));
    return could;
}

bool reply_is_a_strange_noun(struct text words)
{
    struct tokens tokens;
    return tokens_read(words, &tokens) && tokens_are(&tokens, 0, "the|that|this|your|my|his|her") &&
           word_is_strange(words);
}

void reply_put_refusal(const struct world *world, enum wording wording, struct buffer *out)
{
    struct voice voice = voice_of(world, &entity_nobody, true);
    voice_add(&voice, voice_say(&voice, voice.agreement, wording, NULL, 0), out);
    voice_close(&voice);
}

struct query *reply_query(struct reply *reply, enum query_kind kind)
{
    reply->query = (struct query){kind, .period = PERIOD_ALL_TIME};
    return &reply->query;
}

struct query *reply_query_then(struct reply *reply, enum query_kind kind)
{
    reply->query = (struct query){kind, reply->has_own_period ? text_of("") : reply->question->when,
                                  reply->period};
    return &reply->query;
}

struct text reply_subject(const struct reply *reply, term_id term)
{
    struct text text = terms_text(&reply->voice->world->terms, term);
    text = text.size > 0 ? text : reply->question->topic;
    return text.size > 0 ? text : (struct text){0};
}

term_id reply_task_or_id(const struct reply *reply)
{
    for (uint32_t i = 0; i < reply->topic.count; i++) {
        if (terms_get(&reply->voice->world->terms, reply->topic.terms[i])->kind == TERM_LABEL)
            return reply->topic.terms[i];
    }
    return reply->topic.terms[0];
}

void reply_query_when(struct reply *reply, term_id about)
{
    struct text subject = reply_subject(reply, about);
    reply_query(reply, QUERY_WHEN)->about = subject.data ? subject : text_of("?");
}

bool reply_find_deed(struct reply *reply, unsigned vias, bool latest, struct episode *found)
{
    struct cue cue;
    term_id described = reply->referent.way != BY_NAME ? reply->topic.terms[0] : 0;
    cue_init(&cue,
             described ? reply_subject(reply, described) : question_whole_topic(reply->question));
    struct deed_search search = {reply->question->topic.size > 0 ? &cue : NULL, reply->period, vias,
                                 latest, reply->other};
    bool is_found = topic_find_deed(reply->voice->world, reply->voice->npc, &search, found);
    cue_close(&cue);
    return is_found;
}

struct story_query reply_story_query(const struct reply *reply)
{
    const struct question *question = reply->question;
    return (struct story_query){reply->period, question->topic.size > 0 ? &reply->topic : NULL,
                                .sentences = question->sentences > 0 ? (size_t)question->sentences
                                                                     : USUAL_SENTENCES};
}

void reply_story(struct reply *reply)
{
    struct question *question = reply->question;
    struct story_query query = reply_story_query(reply);
    bool is_told = story_put_if_any(reply->voice, &query, &reply->text);
    if (!is_told && (question->marks & MARK_WIDENS)) {
        question->when = text_of("");
        query.period = reply->period = PERIOD_ALL_TIME;
    }
    if (!is_told && !(query.topic && reply->topic.count == 0 && reply_tell_nearest(reply)))
        story_put(reply->voice, &query, &reply->text);
    bool is_named = reply->referent.way == BY_NAME;
    reply_query_then(reply, QUERY_STORY)->about =
        reply_subject(reply, is_named ? 0 : reply->topic.terms[0]);
    question->sentences = min_i64((int64_t)query.sentences, TICKS_MAX);
    reply->query.limit = (size_t)question->sentences;
}

// Where no episode is left, the days may still be there as a blend.
static void reply_timeline(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct recall_query query = {reply->period, .vias = 1U << VIA_SELF,
                                 .after = RECALL_FROM_THE_START, .limit = TIMELINE_EPISODES};
    reply_query_then(reply, QUERY_RECALL)->vias = query.vias;
    reply->query.limit = query.limit;
    struct recollection recollection = recall_episodes(voice->world, voice->npc, &query);
    struct story_query blends = reply_story_query(reply);
    blends.vias = query.vias;
    if (recollection.count > 0)
        timeline_put(voice->world, voice->npc, reply->question->when, &recollection, &reply->text);
    else
        story_put(voice, &blends, &reply->text);
    recollection_close(&recollection);
}

static bool speaks_of_a_stranger(const struct reply *reply)
{
    bool is_stranger = reply->referent.is_stranger; // a stranger's deed may be another's
    for (size_t i = 0; i < reply->pattern.frame.count; i++)
        is_stranger |= reply->pattern.given[i].is_stranger;
    return is_stranger;
}

void reply_compose(struct reply *reply)
{
    static void (*const composers[QUESTION_KIND_COUNT])(struct reply *) = {
        [QUESTION_DEED] = reply_deed,
        [QUESTION_DID] = reply_timeline,
        [QUESTION_SAW] = reply_saw,
        [QUESTION_HEARD] = reply_heard,
        [QUESTION_TOLD_BY] = reply_told,
        [QUESTION_TOLD_TO] = reply_told,
        [QUESTION_NEWS] = reply_news,
        [QUESTION_STORY] = reply_story,
        [QUESTION_DOING] = reply_doing,
        [QUESTION_USUALLY] = reply_usually,
        [QUESTION_WHERE] = reply_where,
        [QUESTION_LAST_SEEN] = reply_where,
        [QUESTION_KNOWS] = reply_knows,
        [QUESTION_WHO_IS] = reply_who_is,
        [QUESTION_NAME] = reply_name,
        [QUESTION_ATTRIBUTE] = reply_attribute,
        [QUESTION_LOOKS] = reply_looks,
        [QUESTION_IS] = reply_is,
        [QUESTION_HAS] = reply_has,
        [QUESTION_THINKS] = reply_thinks,
        [QUESTION_LIKES] = reply_likes,
        [QUESTION_LOVES] = reply_likes,
        [QUESTION_DISLIKES] = reply_likes,
        [QUESTION_DEAD] = reply_dead,
        [QUESTION_WHO_TOLD] = reply_who_told,
        [QUESTION_WITNESSED] = reply_witnessed,
        [QUESTION_WHO_SAW] = reply_who_knows,
        [QUESTION_WHO_KNOWS] = reply_who_knows,
        [QUESTION_WHOSE] = reply_whose,
        [QUESTION_GREETING] = reply_courtesy,
        [QUESTION_WELFARE] = reply_courtesy,
        [QUESTION_THANKS] = reply_courtesy,
        [QUESTION_CONDOLENCE] = reply_courtesy,
        [QUESTION_FAREWELL] = reply_courtesy,
    };
    reply_query(reply, QUERY_SHORT_TERM); // for an answer that rests on no memory
    struct text unknown =
        reply->question->kind == QUESTION_DEED ? text_of("") : reply_unknown_name(reply);
    if (((reply->question->marks & MARK_GUESS) && reply->topic.count == 0) ||
        !reply_could_be_a_name(unknown))
        reply->is_unread = true;
    else if (speaks_of_a_stranger(reply))
        reply_say(reply, word(reply->voice, not_met));
    else if (reply->lacks_landmark)
        reply_say_unknown(reply, word(reply->voice, unknown_landmark));
    else
        (reply->other ? reply_about_other : composers[reply->question->kind])(reply);
}
