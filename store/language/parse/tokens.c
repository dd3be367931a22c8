#include "store/language/parse/tokens.h"

#include "store/base/number.h"

#include <strings.h>

static bool take_any(struct text *text, const char *const *marks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_take_prefix(text, marks[i]))
            return true;
    }
    return false;
}

// What always comes between words.
static bool take_gap(struct text *text)
{
    static const char *const gaps[] = {" ", "\t", "\r", "\n", "?", "!", ",",  ";", "\"",
                                       "(", ")",  "“",  "”",  "…", "¿", "？", "—", "\xc2\xa0"};
    return take_any(text, gaps, COUNT_OF(gaps));
}

static bool drop_ending(struct text *word, const char *ending)
{
    size_t size = strlen(ending);
    bool has = word->size >= size && strncasecmp(word->data + word->size - size, ending, size) == 0;
    word->size -= has ? size : 0;
    return has;
}

static bool add(struct tokens *tokens, struct text word)
{
    if (word.size == 0)
        return true;
    if (tokens->count == TOKENS_MAX)
        return false;
    tokens->at[tokens->count++] = word;
    tokens->count -= tokens_are(tokens, tokens->count - 1, text_of("please"));
    return true;
}

bool tokens_read(struct text typed, struct tokens *tokens)
{
    static const char *const openers[] = {"'", "‘", ".", "-"};
    static const char *const closers[] = {"'", "’", ".", ":", "-"};
    tokens->count = 0;
    while (typed.size > 0) {
        struct text word = {typed.data, 0};
        for (; typed.size > 0 && !take_gap(&typed); word.size++)
            typed = (struct text){typed.data + 1, typed.size - 1};
        for (size_t i = 0; i < COUNT_OF(closers);)
            i = drop_ending(&word, closers[i]) ? 0 : i + 1;
        bool is_number = word.size > 1 && word.data[1] >= '0' && word.data[1] <= '9';
        while (!is_number && take_any(&word, openers, COUNT_OF(openers)))
            continue;
        size_t whole = word.size;
        if (!drop_ending(&word, "'s"))
            drop_ending(&word, "’s");
        if (!add(tokens, word) ||
            !add(tokens, (struct text){word.data + word.size, whole - word.size}))
            return false;
    }
    return true;
}

bool tokens_are(const struct tokens *tokens, size_t index, struct text choices)
{
    if (index >= tokens->count)
        return false;
    struct text word = tokens->at[index];
    word =
        text_equal(word, text_of("’s")) || text_equal(word, text_of("’S")) ? text_of("'s") : word;
    for (size_t at = 0, size; at < choices.size; at += size + 1) {
        const char *bar = memchr(choices.data + at, '|', choices.size - at);
        size = bar ? (size_t)(bar - choices.data) - at : choices.size - at;
        if (size == word.size && strncasecmp(choices.data + at, word.data, size) == 0)
            return true;
    }
    return false;
}

struct text tokens_span(const struct tokens *tokens, size_t from, size_t to)
{
    if (from >= to)
        return text_of("");
    struct text last = tokens->at[to - 1];
    return (struct text){tokens->at[from].data,
                         (size_t)(last.data - tokens->at[from].data) + last.size};
}

void tokens_remove(struct tokens *tokens, size_t from, size_t to)
{
    memmove(&tokens->at[from], &tokens->at[to], (tokens->count - to) * sizeof *tokens->at);
    tokens->count -= to - from;
}
