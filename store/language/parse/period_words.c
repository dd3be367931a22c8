#include "store/language/parse/period_words.h"

#include "store/language/parse/day_parts.h"
#include "store/language/parse/landmark.h"
#include "store/language/parse/tidy.h"
#include "store/language/parse/when.h"

#define MAX_PERIOD_WORDS 12
#define MOST_INNER_TRIES 24

bool period_words_are_plain(const struct calendar *calendar, struct text words)
{
    struct period period;
    struct fault fault;
    return when_parse(calendar, 0, words, &period, &fault);
}

// "Who killed Dawn?" and "what do you think of Friday?" are about people, and "up to" asks
// for deeds.
static bool could_be_a_name(const struct calendar *calendar, const struct tokens *tokens,
                            size_t from, size_t to)
{
    return tokens_are(tokens, from, "of|up") ||
           (to == from + 2 && tokens_are(tokens, from, "the")) ||
           (to == from + 1 && from > 0 && parts_find(calendar, tokens->at[from]));
}

static bool take_span(const struct calendar *calendar, struct tokens *tokens, size_t from,
                      size_t to, struct buffer *blocks, struct text *words)
{
    if (to - from > MAX_PERIOD_WORDS || could_be_a_name(calendar, tokens, from, to) ||
        tokens_are(tokens, from, QUESTION_WORDS "|" AUXILIARIES "|you") ||
        tokens_lead_to_a_noun(tokens, to - 1))
        return false;
    struct text span = tokens_join(tokens, from, to, blocks);
    if (!period_words_are_plain(calendar, span) &&
        !((to == tokens->count || tokens->pause[to]) && landmark_is_period(calendar, span)))
        return false;
    *words = span;
    tokens_remove(tokens, from, to);
    return true;
}

// The longest at the end, or else the first that is at the front, before a comma, or plainly a
// time.
static struct text take_one(const struct calendar *calendar, struct tokens *tokens,
                            struct buffer *blocks)
{
    struct text words = text_of("");
    for (size_t from = 0; from < tokens->count; from++) {
        if (take_span(calendar, tokens, from, tokens->count, blocks, &words))
            return words;
    }
    for (size_t from = 0, tries = 0; from < tokens->count && tries < MOST_INNER_TRIES; from++) {
        bool could_open =
            from == 0 || tokens_are(tokens, from,
                                    "yesterday|today|tonight|last|this|on|earlier|lately|recently");
        for (size_t to = from + MAX_PERIOD_WORDS < tokens->count ? from + MAX_PERIOD_WORDS
                                                                 : tokens->count;
             --to > from;) {
            tries += could_open || tokens->pause[to];
            if ((could_open || tokens->pause[to]) &&
                take_span(calendar, tokens, from, to, blocks, &words))
                return words;
        }
    }
    return words;
}

// "Where were you when Tom died?" is counted from that deed, and "what did he do next?" from the
// last one told.
static void rename_clause(struct tokens *tokens)
{
    bool has_verb = false;
    for (size_t at = 0; at < tokens->count; at++) {
        tokens_take(tokens, at,
                    "while|since|when I was away|gone|out, since I left|came|arrived, since I got "
                    "here, since I was last? here, "
                    "since we last spoke|met|talked");
        if (has_verb && at + 2 < tokens->count && tokens_are(tokens, at, "when|while") &&
            !tokens_are(tokens, at - 1, "know|remember|recall|me|idea|see|hear|ask"))
            tokens->at[at] = text_of("during");
        has_verb |= tokens_are(tokens, at, AUXILIARIES "|happened");
    }
    if (has_verb && tokens_take_last(tokens, "next|afterwards|afterward|after"))
        tokens_insert(tokens, tokens->count, text_of("after that"));
    else if (has_verb && tokens_take_last(tokens, "at the|that time, that night|day"))
        tokens_insert(tokens, tokens->count, text_of("during that"));
}

// Unless the calendar has such a part of its own.
static void rename_hours(const struct calendar *calendar, struct tokens *tokens)
{
    static const struct {
        const char *typed, *part;
    } hours[] = {{"noon|midday|lunchtime", "around noon"},
                 {"dawn|sunrise|daybreak", "early morning"},
                 {"dusk|sunset|dinnertime", "evening"},
                 {"midnight", "night"}};
    for (size_t at = 0; at + 1 < tokens->count; at++) {
        for (size_t i = 0; i < COUNT_OF(hours) && tokens_are(tokens, at, "at|around|about"); i++) {
            if (tokens_are(tokens, at + 1, hours[i].typed) &&
                !parts_find(calendar, tokens->at[at + 1]) &&
                !tokens_match(tokens, at, "around noon")) {
                tokens_remove(tokens, at, at + 2);
                tokens_insert(tokens, at, text_of(hours[i].part));
                tokens_insert(tokens, at, text_of("at"));
                at++;
            }
        }
    }
}

struct text period_words_take(const struct calendar *calendar, struct tokens *tokens,
                              struct buffer *blocks)
{
    rename_clause(tokens);
    rename_hours(calendar, tokens);
    struct text words = take_one(calendar, tokens, blocks);
    if (words.size > 0 && !period_words_are_plain(calendar, words))
        take_one(calendar, tokens, blocks); // "last night, after the fire": the deed says more
    return words;
}
