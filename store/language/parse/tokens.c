#include "store/language/parse/tokens.h"

#include "store/base/number.h"

#include <ctype.h>
#include <strings.h>

#define LONGEST_TITLE 3 // "Mrs." ends no sentence

static bool take_any(struct text *text, const char *const *marks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_take_prefix(text, marks[i]))
            return true;
    }
    return false;
}

// What always comes between words.
static bool take_gap(struct text *text, enum pause *pause)
{
    static const char *const spaces[] = {" ", "\t", "\r", "\n", "\"",
                                         "“", "”",  "¿",  "*",  "\xc2\xa0"};
    static const char *const commas[] = {",", "(", ")", "—"};
    static const char *const stops[] = {"?", "!", ";", "…", "..", "？"};
    if (take_any(text, stops, COUNT_OF(stops)))
        *pause = PAUSE_STOP;
    else if (take_any(text, commas, COUNT_OF(commas)))
        *pause = *pause ? *pause : PAUSE_COMMA;
    else
        return take_any(text, spaces, COUNT_OF(spaces));
    return true;
}

static bool drop_ending(struct text *word, const char *ending)
{
    size_t size = strlen(ending);
    bool has = word->size >= size && strncasecmp(word->data + word->size - size, ending, size) == 0;
    word->size -= has ? size : 0;
    return has;
}

static bool add(struct tokens *tokens, struct text word, enum pause *pause)
{
    if (word.size == 0)
        return true;
    if (tokens->count == TOKENS_MAX)
        return false;
    tokens->pause[tokens->count] = (uint8_t)*pause;
    tokens->at[tokens->count++] = word;
    if (tokens_are(tokens, tokens->count - 1, "please|pls|plz"))
        tokens->count--;
    else
        *pause = PAUSE_NONE;
    return true;
}

bool tokens_read(struct text typed, struct tokens *tokens)
{
    static const char *const openers[] = {"'", "‘", ".", "-"};
    static const char *const closers[] = {"'", "’", ".", ":", "-"};
    tokens->count = 0;
    for (enum pause before = PAUSE_NONE; typed.size > 0;) {
        struct text word = {typed.data, 0};
        enum pause after = PAUSE_NONE;
        for (; typed.size > 0 && !take_gap(&typed, &after); word.size++)
            typed = (struct text){typed.data + 1, typed.size - 1};
        if (word.size > LONGEST_TITLE + 1 && word.data[word.size - 1] == '.')
            after = PAUSE_STOP;
        for (size_t i = 0; i < COUNT_OF(closers);)
            i = drop_ending(&word, closers[i]) ? 0 : i + 1;
        bool is_number = word.size > 1 && isdigit((unsigned char)word.data[1]);
        while (!is_number && take_any(&word, openers, COUNT_OF(openers)))
            continue;
        bool has_s = drop_ending(&word, "'s") || drop_ending(&word, "’s");
        if (!add(tokens, word, &before) || !add(tokens, text_of(has_s ? "'s" : ""), &before))
            return false;
        before = after > before ? after : before;
    }
    return true;
}

bool tokens_are_among(const struct tokens *tokens, size_t index, struct text choices)
{
    if (index >= tokens->count)
        return false;
    struct text word = tokens->at[index];
    for (size_t at = 0, size; at < choices.size; at += size + 1) {
        const char *bar = memchr(choices.data + at, '|', choices.size - at);
        size = bar ? (size_t)(bar - choices.data) - at : choices.size - at;
        if (size == word.size && strncasecmp(choices.data + at, word.data, size) == 0)
            return true;
    }
    return false;
}

bool tokens_are(const struct tokens *tokens, size_t index, const char *choices)
{
    return tokens_are_among(tokens, index, text_of(choices));
}

bool word_is(struct text word, const char *choices)
{
    return tokens_are(&(struct tokens){{word}, .count = 1}, 0, choices);
}

static size_t match_phrase(const struct tokens *tokens, size_t index, const char *phrase)
{
    size_t end = index;
    while (*(phrase += strspn(phrase, " ")) && *phrase != ',') {
        struct text choices = {phrase, strcspn(phrase, " ,?")};
        bool is_optional = phrase[choices.size] == '?';
        if (tokens_are_among(tokens, end, choices))
            end++;
        else if (!is_optional)
            return 0;
        phrase += choices.size + is_optional;
    }
    return end - index;
}

size_t tokens_match(const struct tokens *tokens, size_t index, const char *phrases)
{
    for (; phrases; phrases = strchr(phrases, ',')) {
        phrases += *phrases == ',';
        size_t size = match_phrase(tokens, index, phrases);
        if (size > 0)
            return size;
    }
    return 0;
}

bool tokens_take(struct tokens *tokens, size_t index, const char *phrases)
{
    size_t size = tokens_match(tokens, index, phrases);
    if (size > 0)
        tokens_remove(tokens, index, index + size);
    return size > 0;
}

bool tokens_take_last(struct tokens *tokens, const char *phrases)
{
    for (size_t at = 1; at < tokens->count; at++) {
        if (at + tokens_match(tokens, at, phrases) == tokens->count) {
            tokens->count = at;
            return true;
        }
    }
    return false;
}

struct lower word_lower(struct text typed)
{
    struct lower word = {0};
    for (size_t i = 0; typed.size < sizeof word.text && i < typed.size; i++)
        word.text[i] = (char)tolower((unsigned char)typed.data[i]);
    return word;
}

struct lower tokens_lower(const struct tokens *tokens, size_t index)
{
    return word_lower(index < tokens->count ? tokens->at[index] : text_of(""));
}

bool tokens_lead_to_a_noun(const struct tokens *tokens, size_t index)
{
    return tokens_are(tokens, index, "the|a|an|my|your|his|their|our|'s") ||
           english_is(WORD_PREPOSITION, tokens_lower(tokens, index).text);
}

struct text tokens_join(const struct tokens *tokens, size_t from, size_t to, struct buffer *blocks)
{
    struct buffer words = {0};
    for (size_t i = from; i < to; i++) {
        buffer_add(&words, text_of(i == from || tokens_are(tokens, i, "'s") ? "" : " "));
        buffer_add(&words, tokens->at[i]);
    }
    struct text kept = buffer_keep(blocks, buffer_text(&words));
    buffer_close(&words);
    return kept;
}

struct tokens tokens_part(const struct tokens *tokens, size_t from, size_t to)
{
    struct tokens part = *tokens;
    part.count = to;
    tokens_remove(&part, 0, from);
    return part;
}

void tokens_remove(struct tokens *tokens, size_t from, size_t to)
{
    if (from < to && to < tokens->count && tokens->pause[from] > tokens->pause[to])
        tokens->pause[to] = tokens->pause[from];
    memmove(&tokens->at[from], &tokens->at[to], (tokens->count - to) * sizeof *tokens->at);
    memmove(&tokens->pause[from], &tokens->pause[to], tokens->count - to);
    tokens->count -= to - from;
}

void tokens_insert(struct tokens *tokens, size_t index, struct text words)
{
    for (size_t at = 0, size; at < words.size && tokens->count < TOKENS_ROOM; at += size + 1) {
        const char *space = memchr(words.data + at, ' ', words.size - at);
        size = space ? (size_t)(space - words.data) - at : words.size - at;
        size_t later = tokens->count++ - index;
        memmove(&tokens->at[index + 1], &tokens->at[index], later * sizeof *tokens->at);
        memmove(&tokens->pause[index + 1], &tokens->pause[index], later);
        tokens->pause[index] = PAUSE_NONE;
        tokens->at[index++] = (struct text){words.data + at, size};
    }
}
