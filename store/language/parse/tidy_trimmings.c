// Takes out the words around a question, and those that only say how to answer it.
#include "store/base/number.h"
#include "store/language/parse/tidy.h"
#include "store/language/parse/word_reader.h"

#define MAX_NUMBER_WORDS 4
#define MAX_TAG_WORDS 3

static bool read_number(const struct tokens *tokens, size_t from, size_t to,
                        struct question *question)
{
    struct word_reader reader;
    word_reader_init(&reader, tokens_join(tokens, from, to, &question->blocks));
    bool is_read = word_reader_take_number(&reader, &question->sentences);
    word_reader_take(&reader, "single");
    is_read &= reader.rest.size == 0 && question->sentences > 0;
    word_reader_close(&reader);
    return is_read;
}

static bool take_length(struct tokens *tokens, size_t end, struct question *question)
{
    for (size_t from = end > MAX_NUMBER_WORDS ? end - MAX_NUMBER_WORDS : 0; from < end; from++) {
        if (!read_number(tokens, from, end, question))
            continue;
        while (from > 0 && tokens_are(tokens, from - 1, "in|just|only"))
            from--;
        tokens_remove(tokens, from, end + 1);
        return true;
    }
    question->sentences = 0;
    return end < 2 || !tokens_are(tokens, end - 2, "in"); // it may be a judge's sentence
}

bool tidy_manner(struct tokens *tokens, struct question *question)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (tokens_take(tokens, at, "in the? first person"))
            question->marks |= MARK_FIRST_PERSON;
        if (tokens_take(tokens, at, "in the? third person"))
            question->marks |= MARK_THIRD_PERSON;
        if (tokens_take(tokens, at, "before or after, after or before")) {
            tokens_insert(tokens, at, text_of("before"));
            question->marks |= MARK_WHICH_CAME_FIRST;
        }
    }
    for (size_t at = 1; at < tokens->count; at++) {
        if (tokens_are(tokens, at, "sentence|sentences"))
            return take_length(tokens, at, question);
    }
    return true;
}

// ", friend" or ", didn't you", but not ", at the mill".
static void drop_tag(struct tokens *tokens)
{
    for (size_t at = tokens->count; at-- > 2 && tokens->count - at <= MAX_TAG_WORDS;) {
        if (tokens->pause[at] == PAUSE_COMMA && !tokens_lead_to_a_noun(tokens, at))
            tokens->count = at;
    }
}

void tidy_trimmings(struct tokens *tokens, struct question *question)
{
    static const struct {
        const char *words;
        enum question_mark mark;
    } adverbs[] = {
        {"usually|normally|typically|generally|mostly|always", MARK_HABIT},
        {"first, for the first time", MARK_FIRST},
        {"last, most recently", MARK_LAST},
        {"else", MARK_ELSE},
        {"really|actually|exactly|even|ever|still|just|honestly|currently|possibly|maybe|perhaps|"
         "anyway|anyways|already|yet|again|right|now|nowadays|lol|tf, the hell|heck|fuck|devil, "
         "on earth, by any chance, at all, at the moment, these days, "
         "around|round here, in town|camp, in this town|village|camp|place, in the village|town"},
    };
    while (tokens->count > 1 &&
           tokens_take(tokens, 0,
                       "ok|okay|so|and|but|now|well|um|uh|hm|hmm|oh|wait|then|also|"
                       "sorry|btw|alright|right, excuse|pardon me, can|could|would|will you"))
        continue;
    drop_tag(tokens);
    while (
        !tokens_are(tokens, tokens->count - 2, "your|my|best|'s|a|the") &&
        tokens_take_last(
            tokens,
            "and? why, so much, or not|what, then|mate|pal|buddy|dude|bro|sir|madam|eh|huh|thanks"))
        continue;
    for (size_t at = 1; at < tokens->count; at++) {
        if (at > 1 && !tokens_match(tokens, at, "happen to you|me|him|her|them") &&
            (tokens_are(tokens, at - 1, "you") || !tokens_are(tokens, at, "happen")))
            tokens_take(tokens, at, "happen|want|decide|manage|choose to");
        for (size_t i = 0; i < COUNT_OF(adverbs); i++) {
            bool is_adjective = tokens_are(tokens, at - 1, "the|a|an|my|your|his|their|'s") &&
                                !(at == 2 && tokens_are(tokens, 0, QUESTION_WORDS) &&
                                  !tokens_are(tokens, 1, "the"));
            if (!is_adjective && tokens_take(tokens, at, adverbs[i].words)) {
                question->marks |= adverbs[i].mark;
                at--;
                break;
            }
        }
    }
}
