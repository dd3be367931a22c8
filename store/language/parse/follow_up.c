#include "store/language/parse/follow_up.h"

#include "store/base/number.h"
#include "store/language/parse/frame.h"
#include "store/language/parse/tidy.h"

#define USUAL_SENTENCES 3
#define SENTENCES_OF_A_CLOSER_LOOK 6
#define MOST_SENTENCES_UNASKED 50
#define PERSON_MARKS (MARK_FIRST_PERSON | MARK_THIRD_PERSON)

#define FILLERS                                                                                    \
    "now|and|ok|okay|so|then|but|again|just|only|instead|thanks, can|could you, a bit|little, "    \
    "sum|summarise|summarize it|that up?, tell|say|make it|that, tell me that, the? same"

enum change {
    CHANGE_NONE,
    CHANGE_MORE,
    CHANGE_LESS,
    CHANGE_FOCUS,
    CHANGE_NO_FOCUS,
    CHANGE_SUBJECT, // "what about Tom?"
};

static enum change take_change(struct tokens *tokens)
{
    static const char *const words[] = {
        [CHANGE_MORE] = ("tell|say me? more about|on?, in? more details|detail? about|on?, "
                         "longer|continue|elaborate, go on"),
        [CHANGE_LESS] = "shorter|briefly, less detail?, in short",
        [CHANGE_FOCUS] = "focus|focusing|concentrate on",
        [CHANGE_NO_FOCUS] = "no focus, without|drop the focus, focus? on? everything",
        [CHANGE_SUBJECT] = "what|how about",
    };
    static const enum change order[] = {CHANGE_NO_FOCUS, CHANGE_LESS, CHANGE_MORE, CHANGE_FOCUS,
                                        CHANGE_SUBJECT};
    if (tokens_take(tokens, 0, "more briefly"))
        return CHANGE_LESS;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (tokens_take(tokens, 0, words[order[i]]))
            return order[i];
    }
    return CHANGE_NONE;
}

// All of `last` but what the new words gave.
static void inherit(const struct question *last, struct question *question)
{
    struct question own = *question;
    *question = *last;
    question->blocks = own.blocks;
    question->when = own.when.size > 0 ? own.when : last->when;
    question->sentences = own.sentences > 0 ? own.sentences : last->sentences;
    question->marks &=
        ~(unsigned)(MARK_WIDENS | MARK_ELSE | (own.marks & PERSON_MARKS ? PERSON_MARKS : 0) |
                    (own.when.size > 0 ? MARK_SAME_DEED : 0));
    question->marks |= own.marks & (PERSON_MARKS | MARK_ELSE);
}

static int64_t count_sentences(int64_t count, enum change change, bool has_subject)
{
    count = count > 0 ? count : USUAL_SENTENCES;
    if (change == CHANGE_LESS)
        return max_i64(count / 2, 1);
    if (change != CHANGE_MORE || count >= MOST_SENTENCES_UNASKED)
        return count;
    return has_subject ? max_i64(count, SENTENCES_OF_A_CLOSER_LOOK)
                       : min_i64(2 * count, MOST_SENTENCES_UNASKED);
}

static bool is_told_at_any_length(enum question_kind kind)
{
    return kind == QUESTION_STORY || kind == QUESTION_SAW || kind == QUESTION_HEARD ||
           kind == QUESTION_KNOWS;
}

// The last answer again, at another length or with another focus.
static void retell(const struct question *last, enum change change, struct text subject,
                   struct question *question)
{
    bool has_period = question->when.size > 0;
    bool has_length = question->sentences > 0;
    inherit(last, question);
    if (!has_length)
        question->sentences =
            count_sentences(last->sentences, change, subject.size > 0 || has_period);
    if (!is_told_at_any_length(last->kind) || subject.size > 0) {
        question->kind = QUESTION_STORY;
        question->topic =
            last->kind == QUESTION_DEED && change == CHANGE_NONE ? last->topic : text_of("");
    }
    // "More about Saturday" means all of Saturday.
    if (subject.size > 0 || change == CHANGE_NO_FOCUS || (has_period && change == CHANGE_MORE))
        question->topic = subject;
    if (subject.size > 0 && change == CHANGE_MORE && !has_period)
        question->marks |= MARK_WIDENS;
}

// "What about Tom?" puts him in the place of whoever or whatever was named.
static void change_subject(const struct question *last, struct tokens *tokens,
                           struct question *question)
{
    inherit(last, question);
    question->marks &= ~(unsigned)MARK_SAME_DEED;
    question->asked = last->kind == QUESTION_DEED ? last->asked : ASKED_WHETHER;
    struct text subject = tokens_join(tokens, 0, tokens->count, &question->blocks);
    if (last->kind != QUESTION_DEED) {
        bool is_of_hearer = last->who.size == 0 || (last->marks & MARK_TO_HEARER);
        if (last->topic.size > 0 || is_of_hearer)
            question->topic = subject;
        else
            question->who = subject;
        if (last->topic.size == 0 && is_of_hearer && last->kind != QUESTION_NEWS &&
            !is_told_at_any_length(last->kind))
            question->kind = QUESTION_KNOWS;
        return;
    }
    bool is_a_thing = tokens_lead_to_a_noun(tokens, 0) &&
                      !english_is(WORD_TRADE, tokens_lower(tokens, tokens->count - 1).text);
    if (last->actor.size > 0 && !is_a_thing) {
        question->actor = subject;
        return;
    }
    tokens_insert(tokens, 0, frame_of(last->topic, &question->blocks).verb);
    question->topic = tokens_join(tokens, 0, tokens->count, &question->blocks);
}

static void ask_of_told(struct question *question)
{
    question->kind = QUESTION_DEED;
    question->marks |= MARK_SAME_DEED;
    question->who = text_of("");
}

// "Why?", "where was that?" and "with what?" are about the deed that was just told.
static bool ask_of_same_deed(const struct tokens *typed, const struct question *last,
                             struct question *question)
{
    static const struct {
        const char *words;
        enum asked asked;
    } parts[] = {
        {"with who|whom, who with, was|were he|she|you alone, did anyone help "
         "me|you|him|her|them?, "
         "who helped me|you|him|her|them, who was with you|him|her|them, was anyone with "
         "you|him|her|them",
         ASKED_COMPANY},
        {"to|from|for who|whom, who was? it|that? to|from|for", ASKED_PATIENT},
        {"why not?, what for, how come|so, what was it|that about|over|for, did he|she|they|you do "
         "it on purpose, was it on purpose",
         ASKED_REASON},
        {"with what, what with, how, what did you|he|she|they use", ASKED_MEANS},
        {"when, what time|day, how long ago", ASKED_TIME},
        {"where was|were he|she|they|you, from? where at|from?, whereabouts", ASKED_PLACE},
        {"by? who|whom by?, by what", ASKED_ACTOR},
        {"about|from? what about|from?, how much", ASKED_THING},
        {"really|seriously, do you believe him|her|them|it|that", ASKED_WHETHER},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct tokens tokens = *typed;
        if (!tokens_take(&tokens, 0, parts[i].words))
            continue;
        tokens_take(&tokens, 0, "is|was|'s that|it|this, did that|it|this happen, did");
        if (tokens.count > 0)
            continue;
        inherit(last, question);
        bool has_own_reasons = last->kind == QUESTION_THINKS || last->kind == QUESTION_LIKES ||
                               last->kind == QUESTION_DISLIKES;
        if (parts[i].asked == ASKED_REASON && has_own_reasons) {
            question->topic = last->kind == QUESTION_THINKS ? last->topic : text_of("them");
            question->kind = QUESTION_THINKS;
            question->asked = ASKED_REASON;
        } else if (last->before.told[0] || last->kind == QUESTION_DEED) {
            question->kind = QUESTION_DEED;
            question->asked = parts[i].asked;
            if (last->before.told[0])
                ask_of_told(question);
        } else if (last->kind == QUESTION_DEAD) {
            *question = (struct question){QUESTION_DEED,
                                          parts[i].asked,
                                          last->marks,
                                          last->who,
                                          last->topic,
                                          text_of("die"),
                                          .before = last->before,
                                          .blocks = question->blocks};
        } else if (last->kind != QUESTION_WHERE && last->kind != QUESTION_LAST_SEEN) {
            return false;
        }
        return true;
    }
    return false;
}

// "And the day before?" counts from the last question's period.
static bool step_period(const struct tokens *typed, const struct question *last,
                        struct question *question)
{
    struct tokens tokens = *typed;
    tokens_insert(&tokens, tokens.count, question->when);
    tokens_take(&tokens, 0, "what|how about");
    tokens_take_last(&tokens, "that");
    if (last->when.size == 0 || tokens.count != 3 ||
        !tokens_match(&tokens, 0, "the day|night|morning|evening|week before|after"))
        return false;
    tokens_insert(&tokens, tokens.count, last->when);
    question->when = tokens_join(&tokens, 0, tokens.count, &question->blocks);
    inherit(last, question);
    return true;
}

static bool ask_for_more(const struct question *last, struct question *question)
{
    inherit(last, question);
    if (last->before.told[0] && !(question->marks & MARK_ELSE)) {
        question->asked = ASKED_MORE;
        ask_of_told(question);
    } else if (last->kind == QUESTION_DEED || last->kind == QUESTION_NEWS) {
        question->marks &= ~(unsigned)MARK_SAME_DEED;
    } else {
        question->kind = last->topic.size > 0 ? QUESTION_KNOWS : QUESTION_NEWS;
    }
    return true;
}

bool follow_up_parse(const struct tokens *typed, const struct question *last,
                     struct question *question)
{
    struct tokens tokens = *typed;
    bool opens_with_and = tokens_are(&tokens, 0, "and");
    while (tokens_take(&tokens, 0, FILLERS) || tokens_take_last(&tokens, FILLERS "|exactly"))
        continue;
    bool is_retelling = last->kind == QUESTION_DID || is_told_at_any_length(last->kind);
    bool has_manner = question->sentences > 0 || (question->marks & PERSON_MARKS);
    if (tokens_match(&tokens, 0, "is? there? what|who|anything|anyone else happened?") ==
            tokens.count &&
        tokens.count > 0) {
        question->marks |= MARK_ELSE;
        if (!is_retelling)
            return ask_for_more(last, question);
        retell(last, CHANGE_MORE, text_of(""), question);
        return true;
    }
    if (step_period(&tokens, last, question))
        return true;
    if (question->when.size == 0 && ask_of_same_deed(&tokens, last, question))
        return true;
    enum change change = take_change(&tokens);
    tokens_take(&tokens, 0, tokens.count == 1 ? "it|that|this" : "");
    if (change == CHANGE_NONE && opens_with_and && tokens.count > 0 && tokens.count <= 3 &&
        !tokens_are(&tokens, 0, QUESTION_WORDS "|" AUXILIARIES))
        change = CHANGE_SUBJECT;
    struct text subject = tokens_join(&tokens, 0, tokens.count, &question->blocks);
    bool takes_subject = change == CHANGE_FOCUS || change == CHANGE_SUBJECT ||
                         (change == CHANGE_MORE && last->kind == QUESTION_STORY);
    if (subject.size > 0 ? !takes_subject
                         : change == CHANGE_NONE && !has_manner && question->when.size == 0)
        return false;
    bool is_shift = (change == CHANGE_NONE || change == CHANGE_SUBJECT) && !has_manner;
    if (is_shift && subject.size == 0)
        inherit(last, question);
    else if (is_shift && last->kind != QUESTION_STORY)
        change_subject(last, &tokens, question);
    else if (change == CHANGE_MORE && !is_retelling && question->when.size == 0)
        ask_for_more(last, question);
    else
        retell(last, change, subject, question);
    return true;
}
