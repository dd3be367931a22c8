#include "store/language/parse/question.h"

#include "store/language/parse/follow_up.h"
#include "store/language/parse/frame.h"
#include "store/language/parse/idioms.h"
#include "store/language/parse/period_words.h"
#include "store/language/parse/thread.h"
#include "store/language/parse/tidy.h"
#include "store/language/parse/when.h"

#define MAX_ADDRESS_WORDS 4 // "hey there old man"
#define MAX_GUESSED_WORDS 4
#define MOST_TRIES 6 // of each reading, so that forty commas hold nobody up

// From the surest way of reading a sentence to the loosest.
enum reading {
    READ_QUESTION,
    READ_STATEMENT, // "you killed Tom!"
    READ_COURTESY,
    READ_TOPIC, // "the murder?"
};

struct parser {
    const struct calendar *calendar;
    bool has_hearer;
    const struct question *last; // or NULL
    struct question start;       // what each try begins from
    struct question *question;
    struct text unread_period;
    int tries;
};

static void start_again(struct parser *parser)
{
    struct buffer blocks = parser->question->blocks;
    *parser->question = parser->start;
    parser->question->blocks = blocks;
}

// In "what did Marta do soon?", the last word can only be meant for a period.
static bool ends_in_no_period(struct parser *parser, const struct tokens *tokens)
{
    for (size_t at = 3; tokens_match(tokens, 0, "what did") && at + 1 < tokens->count; at++) {
        if (tokens_are(tokens, at, "do|see|hear") && !tokens_lead_to_a_noun(tokens, at + 1) &&
            !tokens_are(tokens, at + 1, "there|here")) {
            parser->unread_period =
                tokens_join(tokens, at + 1, tokens->count, &parser->question->blocks);
            return true;
        }
    }
    return false;
}

static bool read_direct(struct parser *parser, struct tokens *tokens)
{
    struct question *question = parser->question;
    tidy_phrasing(tokens, question);
    return idiom_parse(parser->calendar, tokens, question) ||
           (!ends_in_no_period(parser, tokens) && frame_parse(tokens, question));
}

static bool read_words(struct parser *parser, struct tokens tokens, enum reading reading)
{
    struct question *question = parser->question;
    bool wants_story = tokens_take_last(&tokens, "and? sum|summarise|summarize it|that|this? up?");
    tidy_trimmings(&tokens, question);
    if (reading == READ_TOPIC) {
        tokens_take(&tokens, 0, "what is|are|was|'s");
        question->kind = QUESTION_KNOWS;
        question->marks |= MARK_GUESS;
        question->topic = tokens_join(&tokens, 0, tokens.count, &question->blocks);
        return parser->has_hearer && tokens.count > 0 && tokens.count <= MAX_GUESSED_WORDS;
    }
    if (reading == READ_QUESTION)
        tidy_embedding(&tokens, question);
    else if (tokens_are(&tokens, 0, QUESTION_WORDS "|" AUXILIARIES) ||
             !tidy_statement(&tokens, 0, &question->blocks))
        return false;
    if (tokens.count == 0 || !read_direct(parser, &tokens))
        return false;
    if (question->kind == QUESTION_DID && wants_story)
        question->kind = QUESTION_STORY;
    return true;
}

static bool read_sentence(struct parser *parser, const struct tokens *typed, enum reading reading)
{
    struct question *question = parser->question;
    start_again(parser);
    if (reading == READ_COURTESY)
        return idiom_parse_courtesy(typed, question);
    struct tokens tokens = *typed;
    question->when = period_words_take(parser->calendar, &tokens, &question->blocks);
    struct text when = question->when;
    if (reading == READ_QUESTION && parser->last &&
        !idiom_parse_courtesy(typed, &(struct question){0}) &&
        follow_up_parse(&tokens, parser->last, question))
        return true;
    start_again(parser);
    question->when = when;
    if (read_words(parser, tokens, reading))
        return true;
    start_again(parser); // the period may have been a name
    return when.size > 0 && read_words(parser, *typed, reading);
}

// Whatever leads up to the question is passed over: "hey Marta, did you ...".
static bool read_past_address(struct parser *parser, const struct tokens *sentence,
                              enum reading reading)
{
    for (size_t from = 0; from < sentence->count; from++) {
        bool could_start =
            from == 0 || sentence->pause[from] ||
            (reading == READ_QUESTION && from <= MAX_ADDRESS_WORDS &&
             !tokens_are(sentence, 0, QUESTION_WORDS "|" AUXILIARIES) &&
             tokens_match(sentence, from,
                          AUXILIARIES
                          " you|I, any|anything|tell|remember|seen|heard, can|could you"));
        struct tokens rest = tokens_part(sentence, from, sentence->count);
        if (could_start && parser->tries++ < MOST_TRIES && read_sentence(parser, &rest, reading))
            return true;
    }
    return false;
}

static bool starts_sentence(const struct tokens *tokens, size_t at)
{
    return tokens->pause[at] == PAUSE_STOP ||
           (tokens->pause[at] == PAUSE_COMMA && at > 3 &&
            tokens_match(tokens, at,
                         "do you know anything, and? " QUESTION_WORDS " " AUXILIARIES) &&
            tokens_are(tokens, 0, "I|" QUESTION_WORDS));
}

static bool read_any_sentence(struct parser *parser, const struct tokens *tokens)
{

    for (enum reading reading = READ_QUESTION; reading <= READ_TOPIC; reading++) {
        parser->tries = 0;
        for (size_t from = 0, to = 0; from < tokens->count || to == 0; from = to) {
            for (to = from + 1; to < tokens->count && !starts_sentence(tokens, to);)
                to++;
            struct tokens sentence =
                tokens_part(tokens, from, to < tokens->count ? to : tokens->count);
            if (sentence.count > 0 ? read_past_address(parser, &sentence, reading)
                                   : read_sentence(parser, &sentence, reading))
                return true;
        }
    }
    return false;
}

// "What did I do?" is about the listener's deeds, as far as the hearer knows them.
static void settle_for_hearer(struct question *question)
{
    if (question->who.size == 0 || word_is(question->who, "you|yourself"))
        question->marks |= MARK_TO_HEARER;
    else
        question->marks &= ~(unsigned)MARK_TO_HEARER;
}

// A question that names nobody's mind is put to its actor or topic, or else to the whole world.
static void settle_for_designer(struct question *question)
{
    struct tokens actor;
    tokens_read(question->actor, &actor);
    question->marks &= ~(unsigned)MARK_TO_HEARER;
    question->kind = question->kind == QUESTION_WHO_SAW ? QUESTION_WHO_KNOWS : question->kind;
    if (word_is(question->who, "he|she|they|him|her") && question->before.npc.size > 0)
        question->who = question->before.npc;
    bool says_you = word_is(question->who, "you|I|me") || tokens_are(&actor, 0, "you|I") ||
                    word_is(question->topic, "you|yourself");
    bool is_settled = question->who.size > 0 || question->kind == QUESTION_WHERE ||
                      question->kind == QUESTION_WHO_KNOWS;
    bool asks_topic = question->topic.size > 0 && question->kind >= QUESTION_KNOWS &&
                      question->kind <= QUESTION_LOOKS;
    if (says_you || !(is_settled || asks_topic || question->kind == QUESTION_DEED)) {
        question->marks |= MARK_TO_HEARER;
    } else if (!is_settled && asks_topic) {
        question->who = question->topic;
        question->topic = question->kind <= QUESTION_WHO_IS ? text_of("") : question->topic;
        question->kind = question->kind == QUESTION_WHO_IS ? QUESTION_KNOWS : question->kind;
    } else if (!is_settled) {
        bool follows = (question->marks & MARK_SAME_DEED) || tokens_are(&actor, 0, "he|she|they");
        if (follows && question->before.npc.size > 0)
            question->who = question->before.npc;
        else if (actor.count == 0 || tokens_are(&actor, 0, "anyone"))
            question->kind = QUESTION_WHO_KNOWS;
    }
}

bool question_refuse(const struct calendar *calendar, struct text typed, struct fault *fault)
{
    return fault_set(
        fault, FAULT_INVALID, "question",
        "cannot read \"%.*s\"; ask, for example, \"what did Marta do last %s?\" (or see, or hear), "
        "\"sum up Marta's week in two sentences\", \"when did Marta last bake?\", \"what does "
        "Marta usually do in the %s?\", \"where does Marta think the knife is?\", \"why did Wren "
        "steal?\", \"what does Marta know about Wren?\", \"what does Marta think of Wren?\", \"who "
        "told Nan about the theft?\" or \"who knows about the theft?\"",
        TEXT_QUOTE(typed), calendar->weekdays[0], calendar->parts[0].name);
}

static bool refuse(const struct parser *parser, struct text typed, struct fault *fault)
{
    struct period period;
    struct fault unread;
    if (parser->unread_period.size > 0 &&
        !when_parse(parser->calendar, 0, parser->unread_period, &period, &unread))
        return fault_set(fault, FAULT_INVALID, "question", "%s", unread.message);
    return question_refuse(parser->calendar, typed, fault);
}

bool question_parse(const struct calendar *calendar, struct text typed, struct text thread,
                    bool has_hearer, struct question *question, struct fault *fault)
{
    *question = (struct question){0};
    struct question last = {QUESTION_STORY};
    struct tokens tokens;
    if (thread.size > 0 && !thread_read(thread, &last, &question->blocks))
        return fault_set(fault, FAULT_INVALID, "thread",
                         "pass the `thread` of an earlier answer as it was given, or none");
    if (!tokens_read(buffer_keep(&question->blocks, typed), &tokens))
        return fault_set(fault, FAULT_INVALID, "question",
                         "a question may have up to %d words; ask one thing at a time", TOKENS_MAX);
    tidy_spelling(&tokens);
    if (!tidy_manner(&tokens, question))
        return fault_set(fault, FAULT_INVALID, "question",
                         "cannot read how many sentences; try \"in two sentences\"");
    question->before = last.before;
    // Even the first thing said to a hearer can be "in two sentences".
    bool has_last = thread.size > 0 || (has_hearer && (question->sentences > 0 || question->marks));
    struct parser parser = {calendar, has_hearer, has_last ? &last : NULL, *question, question};
    if (!read_any_sentence(&parser, &tokens))
        return refuse(&parser, typed, fault);
    (has_hearer ? settle_for_hearer : settle_for_designer)(question);
    if (question->kind == QUESTION_DID && question->marks & MARK_HABIT)
        question->kind = QUESTION_USUALLY;
    if (question->kind == QUESTION_DID &&
        (question->sentences > 0 || question->marks & MARK_TO_HEARER))
        question->kind = QUESTION_STORY;
    return true;
}

void question_close(struct question *question)
{
    buffer_free_blocks(&question->blocks);
    buffer_close(&question->blocks);
}

bool question_has_told(const struct question *question, uint64_t episode)
{
    for (size_t i = 0; i < QUESTION_MAX_TOLD; i++) {
        if (question->before.told[i] == episode)
            return true;
    }
    return false;
}

struct text question_whole_topic(struct question *question)
{
    if (question->attr.size == 0)
        return question->topic;
    struct tokens tokens = {{question->topic, text_of("'s"), question->attr}, .count = 3};
    return tokens_join(&tokens, 0, tokens.count, &question->blocks);
}

struct period question_period(const struct calendar *calendar, int64_t clock,
                              const struct question *question)
{
    struct period period = PERIOD_ALL_TIME;
    struct fault fault;
    if (question->when.size > 0)
        when_parse(calendar, clock, question->when, &period, &fault);
    return period;
}
