#include "store/language/parse/question.h"

#include "store/english/verbs.h"
#include "store/language/parse/tokens.h"
#include "store/language/parse/when.h"
#include "store/language/parse/word_reader.h"
#include "store/rules/phrasebook.h"

#define MAX_NAME_WORDS 10
#define MAX_PERIOD_WORDS 12

static const struct {
    enum question_kind kind;
    const char *pattern;
} patterns[] = {
#define ASKS(kind, pattern) {QUESTION_##kind, pattern},
#include "store/language/parse/questions.def"
#undef ASKS
};

struct matcher {
    const struct calendar *calendar;
    struct tokens tokens;
    struct question *question;
    bool any_period; // to find out whether only the period is wrong
};

static bool is(const struct tokens *tokens, size_t index, const char *choices)
{
    return tokens_are(tokens, index, text_of(choices));
}

static bool is_period(const struct calendar *calendar, struct text words)
{
    struct period period;
    struct fault fault;
    return when_parse(calendar, 0, words, &period, &fault);
}

static bool fill_period(struct matcher *matcher, size_t from, size_t to, bool is_spell)
{
    const struct tokens *tokens = &matcher->tokens;
    struct text *when = &matcher->question->when;
    *when = tokens_span(tokens, from, to);
    if (is_spell && to == from + 1 && is(tokens, from, "week|day|life|story")) {
        *when = text_of(is(tokens, from, "week")  ? "the past week"
                        : is(tokens, from, "day") ? "today"
                                                  : "");
        return true;
    }
    if (from == to)
        return !is_spell;
    if (to == from + 1 && is(tokens, from, "lately|recently")) {
        *when = text_of("the past week");
        return true;
    }
    return matcher->any_period || is_period(matcher->calendar, *when);
}

static bool match(struct matcher *matcher, const char *pattern, size_t at);

// The fewest words first. The rest is matched before a period is read, which costs the most.
static bool match_slot(struct matcher *matcher, struct text slot, const char *rest, size_t at)
{
    struct question *question = matcher->question;
    const struct tokens *tokens = &matcher->tokens;
    bool is_spell = text_equal(slot, text_of("SPELL"));
    bool is_when = is_spell || text_equal(slot, text_of("WHEN"));
    size_t most = is_when ? MAX_PERIOD_WORDS : *slot.data == 'W' ? MAX_NAME_WORDS : TOKENS_MAX;
    for (size_t end = at + !is_when; end <= tokens->count && end <= at + most; end++) {
        if ((!is_when && is(tokens, end - 1, "the|a|an")) || !match(matcher, rest, end))
            continue;
        if (is_when && !fill_period(matcher, at, end, is_spell))
            continue;
        if (!is_when) {
            *(*slot.data == 'T'   ? &question->topic
              : *slot.data == 'A' ? &question->attr
                                  : &question->who) = tokens_span(tokens, at, end);
            question->who_runs_on |= *slot.data == 'D';
        }
        return true;
    }
    return false;
}

static bool match(struct matcher *matcher, const char *pattern, size_t at)
{
    if (!*pattern)
        return at == matcher->tokens.count;
    struct text part = {pattern, strcspn(pattern, " ")};
    const char *rest = pattern + part.size + (pattern[part.size] == ' ');
    if (slot_number("WHO TOPIC ATTR WHEN SPELL DEED", part) >= 0)
        return match_slot(matcher, part, rest, at);
    bool is_optional = part.data[part.size - 1] == '?';
    part.size -= is_optional;
    return (tokens_are(&matcher->tokens, at, part) && match(matcher, rest, at + 1)) ||
           (is_optional && match(matcher, rest, at));
}

static bool take_from_end(struct tokens *tokens, const char *choices)
{
    bool found = tokens->count > 1 && is(tokens, tokens->count - 1, choices);
    tokens->count -= found;
    return found;
}

// "in two sentences", wherever it stands.
static bool take_length(struct tokens *tokens, int64_t *sentences)
{
    for (size_t end = 1; end < tokens->count; end++) {
        for (size_t from = end;
             is(tokens, end, "sentence|sentences") && from-- > 0 && end - from <= 5;) {
            if (!is(tokens, from, "in"))
                continue;
            struct word_reader reader;
            word_reader_init(&reader, tokens_span(tokens, from + 1, end));
            word_reader_take(&reader, "just");
            bool is_read = word_reader_take_number(&reader, sentences) && reader.rest.size == 0;
            word_reader_close(&reader);
            tokens_remove(tokens, from, end + 1);
            return is_read && *sentences > 0;
        }
    }
    return true;
}

// Leaves the bare question. True if it ended in "and sum it up".
static bool drop_trimmings(struct tokens *tokens)
{
    while (is(tokens, 0, "hey|hi|ok|okay|so|and|now|well"))
        tokens_remove(tokens, 0, 1);
    if (is(tokens, 0, "can|could|would") && is(tokens, 1, "you"))
        tokens_remove(tokens, 0, 2);
    if (is(tokens, 0, "tell") && is(tokens, 1, "me|us"))
        tokens_remove(tokens, 0, is(tokens, 2, "more") ? 3 : 2);
    if (take_from_end(tokens, "why"))
        take_from_end(tokens, "and");
    for (size_t at = 2; at < tokens->count; at++) {
        size_t end = at + 1 + is(tokens, at + 1, "it|that|this");
        if (is(tokens, at, "sum|summarise|summarize") &&
            end + is(tokens, end, "up") == tokens->count) {
            tokens->count = at - is(tokens, at - 1, "and");
            return true;
        }
    }
    return false;
}

static bool is_in_the_past(struct text word)
{
    struct lower typed = {0};
    memcpy(typed.text, word.data, word.size < sizeof typed.text ? word.size : 0);
    struct verb base;
    enum form form;
    return verb_read(lower(typed.text).text, &base, &form) &&
           strcmp(verb_inflect(base.text, FORM_DID, AGREE_THIRD).text, lower(typed.text).text) == 0;
}

// The loosest patterns would take almost anything, and hide a mistake in another kind of question.
static bool is_plausible(enum question_kind kind, const struct tokens *tokens)
{
    for (size_t i = 2; kind == QUESTION_DEED && is(tokens, 0, "what") && i < tokens->count; i++) {
        if (is(tokens, i, "do|see|hear"))
            return false;
    }
    return kind != QUESTION_WHO_DID || is_in_the_past(tokens->at[1]);
}

static bool match_any(struct matcher *matcher)
{
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        struct text none = text_of("");
        *matcher->question = (struct question){patterns[i].kind, none, none, none, none};
        if (match(matcher, patterns[i].pattern, 0) &&
            is_plausible(patterns[i].kind, &matcher->tokens))
            return true;
    }
    return false;
}

// Some questions that name nobody can be put to the whole world, or to their topic.
static void settle_who(const struct calendar *calendar, struct question *question, bool has_hearer)
{
    struct tokens who;
    tokens_read(question->who, &who);
    if (is(&who, 0, "you|I|me") && (who.count == 1 || question->who_runs_on)) {
        question->to_hearer = true;
        if (question->who_runs_on)
            question_finish(calendar, question, tokens_span(&who, 1, who.count));
    }
    if (who.count > 0 || (question->kind == QUESTION_WHO_KNOWS && !has_hearer))
        return;
    if (has_hearer) {
        question->to_hearer = true;
    } else if (question->kind == QUESTION_WHO_DID) {
        question->kind = QUESTION_WHO_KNOWS;
    } else if (question->kind == QUESTION_KNOWS && question->topic.size > 0) {
        question->who = question->topic;
        question->topic = text_of("");
    } else {
        question->to_hearer = question->kind != QUESTION_WHERE;
    }
}

static bool refuse(struct matcher *matcher, struct text typed, struct fault *fault)
{
    struct period period;
    struct fault unread;
    matcher->any_period = true;
    if (match_any(matcher) && matcher->question->kind <= QUESTION_USUALLY &&
        is(&matcher->tokens, 0, "what") &&
        !when_parse(matcher->calendar, 0, matcher->question->when, &period, &unread))
        return fault_set(fault, FAULT_INVALID, "question", "%s", unread.message);
    return fault_set(
        fault, FAULT_INVALID, "question",
        "cannot read \"%.*s\"; ask, for example, \"what did Marta do last %s?\" (or see, or hear), "
        "\"sum up Marta's week in two sentences\", \"when did Marta last bake?\", \"what does "
        "Marta usually do in the %s?\", \"where does Marta think the knife is?\", \"why did Wren "
        "steal?\", \"what does Marta know about Wren?\", \"what does Marta think of Wren?\", \"who "
        "told Nan about the theft?\" or \"who knows about the theft?\"",
        TEXT_QUOTE(typed), matcher->calendar->weekdays[0], matcher->calendar->parts[0].name);
}

bool question_parse(const struct calendar *calendar, struct text typed, bool has_hearer,
                    struct question *question, struct fault *fault)
{
    struct matcher matcher = {calendar, .question = question};
    struct tokens *tokens = &matcher.tokens;
    int64_t sentences = 0;
    if (!tokens_read(typed, tokens))
        return fault_set(fault, FAULT_INVALID, "question",
                         "a question may have up to %d words; ask one thing at a time", TOKENS_MAX);
    if (!take_length(tokens, &sentences))
        return fault_set(fault, FAULT_INVALID, "question",
                         "cannot read how many sentences; try \"in two sentences\"");
    bool wants_story = drop_trimmings(tokens) || sentences > 0;
    if (tokens->count == 0 && wants_story)
        *question =
            (struct question){QUESTION_STORY, text_of(""), text_of(""), text_of(""), text_of("")};
    else if (!match_any(&matcher))
        return refuse(&matcher, typed, fault);
    question->sentences = sentences;
    settle_who(calendar, question, has_hearer);
    if (question->kind == QUESTION_DID && (wants_story || question->to_hearer))
        question->kind = QUESTION_STORY;
    return true;
}

void question_finish(const struct calendar *calendar, struct question *question, struct text rest)
{
    struct tokens tokens;
    tokens_read(rest, &tokens);
    question->who_runs_on = false;
    while (is(&tokens, 0, "last|usually|normally|typically|generally|ever"))
        tokens_remove(&tokens, 0, 1);
    take_from_end(&tokens, "last|usually");
    for (size_t at = 1; question->kind != QUESTION_USUAL_TIME && at < tokens.count; at++) {
        if (is_period(calendar, tokens_span(&tokens, at, tokens.count))) {
            question->when = tokens_span(&tokens, at, tokens.count);
            tokens.count = at;
        }
    }
    if (is(&tokens, 0, "do|doing") && tokens.count > 1)
        tokens_remove(&tokens, 0,
                      tokens.count == 2 && is(&tokens, 1, "that|it|this|so|anything") ? 2 : 1);
    question->topic = tokens_span(&tokens, 0, tokens.count);
}

struct text question_whole_topic(const struct question *question)
{
    struct text words = question->topic;
    if (question->attr.size > 0)
        words.size = (size_t)(question->attr.data - words.data) + question->attr.size;
    return words;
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
