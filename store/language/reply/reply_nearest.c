// A question may have been misread, so before an NPC says that it does not know, it looks for the
// question's words anywhere in its mind.
#include "store/language/render/groups.h"
#include "store/language/render/lies.h"
#include "store/language/render/names.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/model.h"
#include "store/mind/episodic/recall.h"

#define MOST_TOLD 2
#define EMPTY_WORDS                                                                                \
    "do|does|done|doing|be|have|had|get|go|went|gone|make|made|take|took|put|come|came|see|saw|"   \
    "seen|know|happen|happened|thing|anyone|anything|people|out|up|off|down|over|there|here|me|"   \
    "yourself|we|us|or|not|wrong|bad|good"

// How much a word or a name counts for, by the part that it fits.
enum {
    FOR_CIRCUMSTANCE = 1, // the NPC itself, or that a deed stands out
    FOR_PERSON_OR_PLACE = 2,
    FOR_SUBSTANCE = 3, // a task, an object, or a believed value
    ENOUGH = 3,
};

struct search {
    struct reply *reply;
    struct cue cue;
    const struct topic *named[FRAME_MAX_GIVEN + 2]; // what the question's parts were taken to mean
    size_t named_count;
    bool wants_yes_or_no;
    bool needs_actor; // the first of those must be the one who acts
    bool needs_misdeed;
    struct shortlist best; // of struct find
};

// A deed, or else a belief.
struct find {
    int score;
    struct episode deed;
    term_id subject;
    struct text subject_id, attr;
};

struct tally {
    int score;
    unsigned words, named; // a bit for each, as each counts once
    bool has_substance;
};

static int best_first(const void *first, const void *second)
{
    const struct find *a = first;
    const struct find *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    if (a->deed.id != b->deed.id)
        return a->deed.id && (!b->deed.id || topic_prefers(&a->deed, &b->deed, false)) ? -1 : 1;
    int order = text_compare(a->subject_id, b->subject_id);
    return order ? order : text_compare(a->attr, b->attr);
}

static void count_in(struct search *search, term_id term, int worth, struct tally *tally)
{
    const struct voice *voice = search->reply->voice;
    if (!term || terms_is_someone(&voice->world->terms, term))
        return;
    struct tally before = *tally;
    for (size_t i = 0; i < search->named_count; i++)
        tally->named |= (unsigned)topic_has(search->named[i], term) << i;
    if (!topic_is_a_player(voice->world, term))
        tally->words |= cue_match(&search->cue, voice->world, term).found;
    if (tally->named == before.named && tally->words == before.words)
        return;
    tally->score += term == voice->npc->id ? FOR_CIRCUMSTANCE : worth;
    tally->has_substance |= worth == FOR_SUBSTANCE;
}

// People alone are a weak hint, so they must all be there, and for a yes or no there must be two.
static bool is_enough(const struct search *search, const struct tally *tally)
{
    bool has_all = tally->named + 1 == 1U << search->named_count;
    return tally->has_substance || (has_all && (search->wants_yes_or_no ? search->named_count > 1
                                                                        : tally->score >= ENOUGH));
}

static int score_of(struct search *search, const struct episode *deed)
{
    const struct voice *voice = search->reply->voice;
    const struct terms *terms = &voice->world->terms;
    struct tally tally = {0};
    count_in(search, episode_actor(deed, voice->npc->id), FOR_PERSON_OR_PLACE, &tally);
    struct term_list company = group_members(terms, deed->companions);
    for (uint32_t i = 0; i < company.count; i++)
        count_in(search, company.ids[i], FOR_PERSON_OR_PLACE, &tally);
    bool is_by_another = search->needs_actor && !(tally.named & 1);
    count_in(search, deed->target, FOR_PERSON_OR_PLACE, &tally);
    count_in(search, deed->place, FOR_PERSON_OR_PLACE, &tally);
    count_in(search, task_name(terms, deed->task), FOR_SUBSTANCE, &tally);
    count_in(search, deed->why, FOR_SUBSTANCE, &tally);
    term_id objects[OBJECTS_MAX];
    for (uint32_t i = 0, count = objects_list(&deed->objects, false, objects).count; i < count; i++)
        count_in(search, objects[i], FOR_SUBSTANCE, &tally);
    bool stands_out = deed->valence != 0 || groups_is_notable(voice->rules, deed);
    tally.score += stands_out ? FOR_CIRCUMSTANCE : 0;
    tally.named &= ~(unsigned)is_by_another;
    enum question_kind kind = search->reply->question->kind;
    bool is_about_a_state = kind >= QUESTION_WHO_IS && kind <= QUESTION_HAS;
    return (is_about_a_state ? tally.has_substance : is_enough(search, &tally)) ? tally.score : 0;
}

static void look_at_deeds(struct search *search)
{
    const struct reply *reply = search->reply;
    const struct voice *voice = reply->voice;
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (!episode_is_within(voice->world, head, &reply->period))
            continue;
        const struct episode *deed = history_whole(&reader);
        int score = lies_is_caught(deed) || (search->needs_misdeed && deed->valence >= 0)
                        ? 0
                        : score_of(search, deed);
        if (score > 0)
            shortlist_offer(&search->best, &(struct find){score, *deed});
    }
}

static void look_at_beliefs(struct search *search, term_id subject)
{
    const struct voice *voice = search->reply->voice;
    const struct terms *terms = &voice->world->terms;
    struct buffer beliefs = referent_beliefs(voice, subject);
    for (size_t i = 0; i < BUFFER_COUNT(&beliefs, struct held); i++) {
        struct held held = BUFFER_ITEMS(&beliefs, struct held)[i];
        struct tally tally = {0};
        count_in(search, subject, FOR_PERSON_OR_PLACE, &tally);
        int for_subject = tally.score;
        const struct entity *link = world_entity_spelt(voice->world, held.value);
        count_in(search, link ? link->id : held.value, link ? FOR_PERSON_OR_PLACE : FOR_SUBSTANCE,
                 &tally);
        count_in(search, held.attr, FOR_PERSON_OR_PLACE, &tally);
        if (tally.score > for_subject && is_enough(search, &tally))
            shortlist_offer(&search->best, &(struct find){tally.score, .subject = subject,
                                                          terms_text(terms, subject),
                                                          terms_text(terms, held.attr)});
    }
    buffer_close(&beliefs);
}

// "The silver dagger" is a dagger, and has nothing to do with silver hair.
static void add_nouns(struct tokens *words, struct text part)
{
    struct tokens all;
    tokens_read(part, &all);
    for (size_t at = 0; at < all.count; at++) {
        if (at + 1 == all.count || tokens_lead_to_a_noun(&all, at + 1) ||
            (at > 0 && frame_has_verb_at(&all, at)))
            tokens_insert(words, words->count, all.at[at]);
    }
}

// The words for somebody who has been found are spent.
static void add_part(struct search *search, struct tokens *words, struct text part,
                     const struct topic *topic)
{
    struct voice *voice = search->reply->voice;
    term_id id = topic_id(voice->world, topic);
    if (id)
        search->named[search->named_count++] = topic;
    if (!id || name_is_a_thing(voice, id))
        add_nouns(words, part);
}

static bool is_a_wrong(struct text verb)
{
    static const char *const wrongs[] = {"steal", "kill", "attack", "cheat", "burn", "betray"};
    struct cue cue;
    cue_init(&cue, verb);
    bool is_one = false;
    for (size_t i = 0; i < COUNT_OF(wrongs); i++)
        is_one |= cue_has(&cue, wrongs[i]);
    cue_close(&cue);
    return is_one;
}

// "Has he done anything outlandish?" and "was he cut down?" may be about any deed that stands out.
static bool wants_yes_or_no(const struct reply *reply)
{
    const struct frame *frame = &reply->pattern.frame;
    bool is_clear =
        word_is(frame->verb, "do|did|done")
            ? frame->count == 0 || !word_is_strange(frame->given->words)
            : word_is(frame->verb, "be") || !(word_is_strange(frame->verb) ||
                                              word_is(frame->verb, "take|took|taken|make|made"));
    return reply->question->kind == QUESTION_HAS ||
           (reply->question->kind == QUESTION_DEED && reply->question->asked == ASKED_WHETHER &&
            is_clear);
}

static void open_search(struct search *search)
{
    const struct reply *reply = search->reply;
    const struct question *question = reply->question;
    const struct deed_pattern *pattern = &reply->pattern;
    struct tokens words = {0};
    add_part(search, &words, question->actor, &pattern->actor.topic);
    search->wants_yes_or_no = wants_yes_or_no(reply);
    search->needs_misdeed = is_a_wrong(pattern->frame.verb);
    search->needs_actor =
        search->wants_yes_or_no && !word_is(question->actor, "we") && search->named_count > 0;
    for (size_t i = 0; i < pattern->frame.count; i++)
        add_part(search, &words, pattern->frame.given[i].words, &pattern->given[i].topic);
    if (question->kind != QUESTION_DEED)
        add_part(search, &words, question->topic, &reply->topic);
    else if (!word_is_a_verb(pattern->frame.verb)) // which has been matched already
        tokens_insert(&words, words.count, pattern->frame.verb);
    add_nouns(&words, question->attr);
    if (reply->lacks_landmark)
        tokens_insert(&words, words.count, question->when);
    for (size_t at = words.count; at-- > 0;)
        tokens_take(&words, at, EMPTY_WORDS);
    cue_init(&search->cue, tokens_join(&words, 0, words.count, &reply->voice->blocks));
    search->cue.is_lenient = true;
}

static bool is_news(const struct find *find, const struct find *first)
{
    return find == first || (find->score == first->score &&
                             (find->deed.id ? find->deed.task != first->deed.task
                                            : find->subject != first->subject ||
                                                  !text_equal(find->attr, first->attr)));
}

bool reply_tell_nearest(struct reply *reply)
{
    struct voice *voice = reply->voice;
    if (reply->text.size > 0 || (reply->question->marks & MARK_ELSE))
        return false;
    if (reply_tell_lines_on_topic(reply))
        return true;
    struct search search = {reply, .best = SHORTLIST(struct find, MOST_TOLD, best_first)};
    open_search(&search);
    look_at_deeds(&search);
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    bool wants_deed = reply->question->when.size > 0 || search.needs_actor ||
                      (search.best.count > 0 && reply->question->kind == QUESTION_DEED &&
                       !(reply->question->marks & MARK_HABIT));
    for (uint32_t i = 0; i <= beliefs->models.count && !wants_deed; i++)
        look_at_beliefs(&search, i < beliefs->models.count ? model_at(beliefs, i)->subject.id
                                                           : voice->npc->id);
    const struct find *finds = shortlist_finish(&search.best);
    if (search.best.count > 0)
        reply_say(reply, word(voice, this_much));
    for (const struct find *each = finds; each < finds + search.best.count; each++) {
        if (!is_news(each, finds))
            continue;
        if (each->deed.id) {
            reply_tell_deed(reply, &each->deed);
            continue;
        }
        reply_query(reply, QUERY_BELIEVES)->subject = each->subject_id;
        reply_mention(reply, each->subject);
        reply_tell_belief(reply, each->subject, each->attr);
    }
    shortlist_close(&search.best);
    cue_close(&search.cue);
    return reply->text.size > 0;
}

void reply_say_unknown(struct reply *reply, const char *clause)
{
    if (reply_tell_nearest(reply))
        return;
    reply->is_unread |= reply->topic.count == 0 && reply_is_a_strange_noun(reply->question->topic);
    reply_say(reply, clause);
}
