#include "store/language/render/short_names.h"

#include "store/language/render/mention.h"

#include <ctype.h>
#include <utf8proc.h>

#define MOST_WORDS 4

// Nouns that are as likely to be surnames.
static const char surnames[] = "archer baker barber bell bishop brewer butcher cook farmer field "
                               "ford hall hill hunter lake miller park shepherd smith stone "
                               "street wall wood";

static bool is_capitalised(const char *word)
{
    utf8proc_int32_t code;
    return utf8proc_iterate((const uint8_t *)word, -1, &code) > 0 &&
           utf8proc_category(code) == UTF8PROC_CATEGORY_LU;
}

static bool is_a_noun(const char *word)
{
    return english_is(WORD_TRADE, word) || english_is(WORD_THING, word) ||
           english_is(WORD_PLACE, word);
}

static bool can_stand_alone(const char *word)
{
    struct lower small = lower(word);
    return is_capitalised(word) && strlen(word) > 1 && !strpbrk(word, ".,0123456789") &&
           !is_a_noun(small.text) && !english_is(WORD_DETERMINER, small.text) &&
           !english_is(WORD_EPITHET, small.text) &&
           !english_is(WORD_FIRST_NAME_TITLE, small.text) &&
           !english_is(WORD_SURNAME_TITLE, small.text);
}

static const char *guess(struct voice *voice, const struct words *words)
{
    struct lower first = lower(words->at[0]);
    const char *last = words->at[words->count - 1];
    if (!is_capitalised(last) || isdigit((unsigned char)*last))
        return NULL;
    bool has_epithet = is_among(words->at[1], "the of");
    if (words->count > 2 && !has_epithet && can_stand_alone(words->at[1])) {
        if (english_is(WORD_FIRST_NAME_TITLE, first.text))
            return words_span(voice, words, 0, 2);
        if (words->count == 3 && english_is(WORD_SURNAME_TITLE, first.text))
            return voice_print(voice, "%s %s", words->at[0], last);
    }
    for (size_t i = 1; !has_epithet && i < words->count; i++) {
        struct lower each = lower(words->at[i]);
        if (is_a_noun(each.text) && !is_among(each.text, surnames)) // "Whiterun Guard"
            return NULL;
    }
    return can_stand_alone(words->at[0]) ? words->at[0] : NULL;
}

const char *short_name_of(struct voice *voice, term_id id, const char *full)
{
    if (!strchr(full, ' ') || name_is_a_thing(voice, id) ||
        phrasebook_find(voice->book, PHRASES_OBJECTS, terms_text(&voice->world->terms, id)))
        return NULL;
    const char *first = mention_attribute(voice, id, "first_name");
    if (first) {
        size_t size = strlen(first);
        return size > 0 && strncmp(full, first, size) == 0 && full[size] == ' ' ? first : NULL;
    }
    struct words words = words_of(voice, full);
    return words.count < 2 || words.count > MOST_WORDS || strstr(full, "'s ")
               ? NULL
               : guess(voice, &words);
}
