#include "store/language/parse/idioms.h"

#include "store/english/verbs.h"
#include "store/language/parse/frame.h"
#include "store/language/parse/period_words.h"
#include "store/rules/phrasebook.h"

#define MAX_NAME_WORDS 10

static const struct idiom {
    enum question_kind kind;
    const char *pattern, *topic, *attr;
} idioms[] = {
#define ASKS(kind, pattern) {QUESTION_##kind, pattern, "", ""},
#define ASKS_OF(topic, kind, pattern) {QUESTION_##kind, pattern, topic, ""},
#define ASKS_WHOSE(attr, pattern) {QUESTION_WHOSE, pattern, "", attr},
#define ASKS_ABOUT(attr, pattern) {QUESTION_ATTRIBUTE, pattern, "", attr},
#include "store/language/parse/idioms.def"
#undef ASKS
#undef ASKS_OF
#undef ASKS_ABOUT
#undef ASKS_WHOSE
};

enum slot {
    SLOT_WHO,
    SLOT_TOPIC,
    SLOT_ATTR,
    SLOT_TRADE,
    SLOT_WHOSE,
    SLOT_TOPICS,
    SLOT_SPELL,
};

struct matcher {
    const struct calendar *calendar;
    const struct tokens *tokens;
    struct question *question;
    enum question_kind kind;
};

static bool match(struct matcher *matcher, const char *pattern, size_t at);

static bool fill_spell(struct matcher *matcher, size_t from, size_t to)
{
    const struct tokens *tokens = matcher->tokens;
    struct question *question = matcher->question;
    if (to == from)
        return question->when.size > 0;
    if (from + tokens_match(tokens, from, "whole? life story?, story|past|history") == to)
        return true;
    struct text words = tokens_join(tokens, from, to, &question->blocks);
    if (to == from + 1 && tokens_are(tokens, from, "day|week|month|year"))
        words = text_of(tokens_are(tokens, from, "day")     ? "today"
                        : tokens_are(tokens, from, "week")  ? "the past week"
                        : tokens_are(tokens, from, "month") ? "the past month"
                                                            : "the past year");
    else if (!period_words_are_plain(matcher->calendar, words))
        return false;
    question->when = question->when.size > 0 ? question->when : words;
    return true;
}

// Whose it is, as "you" or "Tom", or an empty text if the words are no possessive.
static struct text owner_in(struct matcher *matcher, size_t from, size_t to)
{
    static const char *const owners[] = {"you", "me", "he", "she", "they"};
    const struct tokens *tokens = matcher->tokens;
    int pronoun = slot_number("your my his her their", text_of(tokens_lower(tokens, from).text));
    if (to == from + 1 && pronoun >= 0)
        return text_of(owners[pronoun]);
    return tokens_are(tokens, to - 1, "'s")
               ? tokens_join(tokens, from, to - 1, &matcher->question->blocks)
               : text_of("");
}

// "Where was Tom killed?" is about a deed, and so is "who is with Tom?".
static bool hides_a_deed(const struct matcher *matcher, size_t from, size_t to)
{
    const struct tokens *tokens = matcher->tokens;
    enum question_kind kind = matcher->kind;
    if (kind != QUESTION_WHERE && kind != QUESTION_WHO_IS && kind != QUESTION_IS &&
        kind != QUESTION_ATTRIBUTE && kind != QUESTION_WHOSE)
        return false;
    for (size_t at = from; at < to && !tokens_are(tokens, at, "who|that"); at++) {
        struct lower word = tokens_lower(tokens, at);
        struct verb base;
        enum form form;
        bool is_verb =
            (verb_read_participle(word.text, &base) && !english_is(WORD_THING, word.text)) ||
            (verb_read(word.text, &base, &form) && form == FORM_DOING);
        if ((is_verb && (at == from ? kind == QUESTION_WHO_IS || kind == QUESTION_WHOSE
                                    : !tokens_lead_to_a_noun(tokens, at - 1))) ||
            (at == from &&
             (english_is(WORD_PREPOSITION, word.text) || is_among(word.text, "there"))) ||
            (at + 1 == to && is_among(word.text, "with by")))
            return true;
    }
    return false;
}

static bool fill(struct matcher *matcher, enum slot slot, size_t from, size_t to)
{
    struct question *question = matcher->question;
    if (slot == SLOT_SPELL)
        return fill_spell(matcher, from, to);
    for (size_t at = from; slot == SLOT_ATTR && at < to; at++) {
        if (tokens_are(matcher->tokens, at, "'s"))
            return false; // "your husband's job" is his
    }
    if (slot == SLOT_TRADE && !english_is(WORD_TRADE, tokens_lower(matcher->tokens, to - 1).text))
        return false;
    if (from == to || tokens_are(matcher->tokens, to - 1, "the|a|an") ||
        hides_a_deed(matcher, from, to))
        return false;
    struct text words = slot >= SLOT_WHOSE
                            ? owner_in(matcher, from, to)
                            : tokens_join(matcher->tokens, from, to, &question->blocks);
    if (words.size > 0)
        *(slot == SLOT_ATTR                        ? &question->attr
          : slot == SLOT_WHO || slot == SLOT_WHOSE ? &question->who
                                                   : &question->topic) = words;
    return words.size > 0;
}

// The fewest words first. The rest is matched before the slot is filled, which costs the most.
static bool match_slot(struct matcher *matcher, enum slot slot, const char *rest, size_t at)
{
    const struct tokens *tokens = matcher->tokens;
    size_t most = slot != SLOT_WHO                              ? TOKENS_ROOM
                  : tokens_are(tokens, at, "you|I|he|she|they") ? 1
                                                                : MAX_NAME_WORDS;
    for (size_t end = at; end <= tokens->count && end <= at + most; end++) {
        if (slot == SLOT_WHO && end > at && tokens_are(tokens, end - 1, "about|at|near"))
            break;
        if (match(matcher, rest, end) && fill(matcher, slot, at, end))
            return true;
    }
    return false;
}

static bool match(struct matcher *matcher, const char *pattern, size_t at)
{
    if (!*pattern)
        return at == matcher->tokens->count;
    struct text part = {pattern, strcspn(pattern, " ")};
    const char *rest = pattern + part.size + (pattern[part.size] == ' ');
    int slot = *pattern >= 'A' && *pattern <= 'Z'
                   ? slot_number("WHO TOPIC ATTR TRADE WHO'S TOPIC'S SPELL", part)
                   : -1;
    if (slot >= 0)
        return match_slot(matcher, (enum slot)slot, rest, at);
    bool is_optional = part.data[part.size - 1] == '?';
    part.size -= is_optional;
    return (tokens_are_among(matcher->tokens, at, part) && match(matcher, rest, at + 1)) ||
           (is_optional && match(matcher, rest, at));
}

bool idiom_parse(const struct calendar *calendar, const struct tokens *tokens,
                 struct question *question)
{
    const struct question before = *question;
    for (const struct idiom *idiom = idioms; idiom < idioms + COUNT_OF(idioms); idiom++) {
        question->topic = text_of(idiom->topic);
        question->attr = text_of(idiom->attr);
        if (match(&(struct matcher){calendar, tokens, question, idiom->kind}, idiom->pattern, 0)) {
            question->kind = idiom->kind;
            if (question->kind == QUESTION_ATTRIBUTE && question->attr.size == 0)
                question->attr = tokens_join(tokens, 1, 2, &question->blocks); // "what race"
            return true;
        }
        question->who = before.who;
        question->when = before.when;
    }
    question->topic = question->attr = text_of("");
    return false;
}

bool idiom_parse_courtesy(const struct tokens *tokens, struct question *question)
{
    static const struct {
        enum question_kind kind;
        const char *words;
    } courtesies[] = {
        {QUESTION_FAREWELL,
         "ok|okay|well|thanks? bye|goodbye|farewell|goodnight|cya|later|laters, good "
         "bye|night, alright|thanks? see|catch you, take care"},
        {QUESTION_THANKS, "ok|okay|well? thanks|thx|ty|cheers, ok|okay|well? thank you"},
        {QUESTION_GREETING,
         "oh|well? hello|hi|hey|heya|hiya|yo|howdy|greetings|hail|oi|ahoy|hallo|hullo|ello, well "
         "met, "
         "good? morning|morrow|afternoon|evening, good day, excuse me"},
    };
    for (size_t i = 0; i < COUNT_OF(courtesies); i++) {
        size_t size = tokens_match(tokens, 0, courtesies[i].words);
        if (size > 0 && tokens->count <= size + (courtesies[i].kind == QUESTION_GREETING ? 3 : 6)) {
            question->kind = courtesies[i].kind;
            return true;
        }
    }
    return false;
}
