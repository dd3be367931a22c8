#include "store/language/render/being.h"

#include "store/language/render/names.h"

#include <ctype.h>

#define MAX_WORDS 3

static const char *const attributes[BEING_COUNT] = {
    [BEING_NONE] = "",
    [BEING_AGE] = "age",
    [BEING_LEVEL] = "level lvl",
    [BEING_SEX] = "gender sex",
    [BEING_RACE] = "race species",
    [BEING_CLASS] = "class",
    [BEING_JOB] = "job job_title occupation profession role trade",
};

static bool is_a_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static bool is_an_adjective(const char *word)
{
    return is_among(word, "asian black dwarven elven jobless lower middle noble none orcish poor "
                          "rich unknown upper white working") ||
           (strlen(word) > 5 && !ends_with(word, "fish") &&
            (ends_with(word, "ed") || ends_with(word, "ish") || ends_with(word, "ese")));
}

// Data files shout, or use capitals for every value. A word that is not known may be a name: Nord.
static const char *in_prose(struct voice *voice, const char *value)
{
    struct words words = words_of(voice, value);
    if (words.count == 0 || words.count > MAX_WORDS || strpbrk(value, "\"0123456789"))
        return NULL;
    bool is_known = english_is(WORD_TRADE, last_word(words_joined(voice, &words)).text);
    bool has_small = false;
    for (const char *at = value; *at; at++)
        has_small |= islower((unsigned char)*at) != 0;
    if (has_small && !strchr(value, '_') && (words.count > 1 || !is_known))
        return value;
    for (size_t i = 0; i < words.count && is_ascii(value) && strlen(value) > 3; i++)
        words.at[i] = voice_keep(voice, text_of(lower(words.at[i]).text));
    return words_joined(voice, &words);
}

enum being_trait being_read(struct voice *voice, const char *attribute, const char **value)
{
    enum being_trait trait = BEING_JOB;
    while (trait != BEING_NONE && !is_among(attribute, attributes[trait]))
        trait--;
    if (trait <= BEING_LEVEL)
        return is_a_number(*value) ? trait : BEING_NONE;
    const char *said = NULL;
    struct lower small = lower(*value);
    if (trait == BEING_SEX) {
        said = is_among(small.text, "f female woman") ? "female"
               : is_among(small.text, "m male man")   ? "male"
                                                      : NULL;
    } else if (!is_an_adjective(small.text) && is_ascii(*value)) {
        said = in_prose(voice, *value);
        struct lower first = lower(voice_keep(voice, (struct text){*value, strcspn(*value, " ")}));
        bool is_title = isupper((unsigned char)**value) && strstr(*value, " of ");
        said = is_title || english_is(WORD_DETERMINER, first.text) ? NULL : said;
    }
    *value = said ? said : *value;
    return said ? trait : BEING_NONE;
}

// "An 80-year-old", "an 11-year-old".
static const char *one_of(struct voice *voice, const char *words)
{
    bool is_teen = strspn(words, "0123456789") == 2 && *words == '1' && strchr("18", words[1]);
    return *words == '8' || is_teen || english_takes_an(words) ? say(voice, an, words)
                                                               : say(voice, a, words);
}

const char *being_of(struct voice *voice, const char *const traits[BEING_COUNT])
{
    const char *items[3];
    size_t count = 0;
    const char *age = traits[BEING_AGE];
    const char *level = traits[BEING_LEVEL];
    const char *calling = traits[BEING_CLASS] ? traits[BEING_CLASS] : traits[BEING_JOB];
    if (!calling && !traits[BEING_RACE]) {
        if (traits[BEING_SEX])
            items[count++] = traits[BEING_SEX];
        if (age)
            items[count++] = voice_print(voice, "%s year%s old", age, strcmp(age, "1") ? "s" : "");
        if (level)
            items[count++] = voice_print(voice, "at level %s", level);
        return voice_list(voice, items, count);
    }
    struct words words = {{age ? voice_print(voice, "%s-year-old", age) : "",
                           level ? voice_print(voice, "level %s", level) : "",
                           traits[BEING_SEX] ? traits[BEING_SEX] : "",
                           traits[BEING_RACE] ? traits[BEING_RACE] : "", calling ? calling : ""},
                          5};
    items[count++] = one_of(voice, words_joined(voice, &words));
    if (traits[BEING_JOB] && strcmp(traits[BEING_JOB], calling) != 0)
        items[count++] = one_of(voice, traits[BEING_JOB]);
    return voice_list(voice, items, count);
}
