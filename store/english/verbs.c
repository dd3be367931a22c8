#include "store/english/verbs.h"
#include "common/text.h"
#include "store/base/number.h"

// The word without its last `drop` letters, and with an ending.
static struct verb respelt(const char *word, size_t drop, const char *ending)
{
    struct verb verb;
    size_t size = strnlen(word, ENGLISH_MAX_WORD);
    size = size > drop ? size - drop : 0;
    memcpy(verb.text, word, size);
    size_t more = strnlen(ending, sizeof verb.text - size - 1);
    memcpy(verb.text + size, ending, more);
    verb.text[size + more] = '\0';
    return verb;
}

static bool is_vowel(char letter)
{
    return letter && strchr("aeiou", letter);
}

static bool ends_in_consonant_and_y(const char *word)
{
    size_t size = strlen(word);
    return size > 1 && word[size - 1] == 'y' && !is_vowel(word[size - 2]);
}

static struct verb with_ending(const char *base, const char *ending)
{
    struct verb stem = respelt(base, 0, verb_doubles(base) ? base + strlen(base) - 1 : "");
    return respelt(stem.text, 0, ending);
}

static struct verb past_of(const char *base, enum agreement agreement)
{
    const struct irregular_verb *irregular = verb_irregular(base, false);
    if (agreement == AGREE_PLURAL && strcmp(base, "be") == 0)
        return respelt("were", 0, "");
    if (irregular)
        return respelt(irregular->past, 0, "");
    if (ends_in_consonant_and_y(base))
        return respelt(base, 1, "ied");
    return with_ending(base, ends_with(base, "e") ? "d" : "ed");
}

static struct verb gerund_of(const char *base)
{
    const struct irregular_verb *irregular = verb_irregular(base, false);
    if (irregular && irregular->gerund)
        return respelt(irregular->gerund, 0, "");
    if (ends_with(base, "ie"))
        return respelt(base, 2, "ying");
    if (ends_with(base, "e") && !ends_with(base, "ee") && !ends_with(base, "oe") &&
        !is_among(base, "be dye"))
        return respelt(base, 1, "ing");
    return with_ending(base, "ing");
}

static struct verb present_of(const char *base, enum agreement agreement)
{
    if (strcmp(base, "be") == 0)
        return respelt((const char *[]){"am", "is", "are"}[agreement], 0, "");
    if (agreement != AGREE_THIRD)
        return respelt(base, 0, "");
    if (strcmp(base, "have") == 0)
        return respelt("has", 0, "");
    if (ends_in_consonant_and_y(base))
        return respelt(base, 1, "ies");
    bool hisses = ends_with(base, "s") || ends_with(base, "x") || ends_with(base, "z") ||
                  ends_with(base, "ch") || ends_with(base, "sh") || ends_with(base, "o");
    return respelt(base, 0, hisses ? "es" : "s");
}

struct verb verb_inflect(const char *base, enum form form, enum agreement agreement)
{
    if (form == FORM_DID)
        return past_of(base, agreement);
    if (form == FORM_DOING)
        return gerund_of(base);
    return form == FORM_DOES ? present_of(base, agreement) : respelt(base, 0, "");
}

// Undoes each way of spelling an ending, and keeps the base that gives the word back.
static bool read_regular(const char *word, struct verb *base, enum form *form)
{
    static const struct {
        const char *ending;
        size_t drop;
        const char *restore;
        enum form form;
    } endings[] = {
        {"ing", 3, "", FORM_DOING}, {"ing", 3, "e", FORM_DOING}, {"ying", 4, "ie", FORM_DOING},
        {"ing", 4, "", FORM_DOING}, {"ed", 2, "", FORM_DID},     {"ed", 1, "", FORM_DID},
        {"ed", 3, "", FORM_DID},    {"ied", 3, "y", FORM_DID},   {"s", 1, "", FORM_DOES},
        {"es", 2, "", FORM_DOES},   {"ies", 3, "y", FORM_DOES},  {"has", 1, "ve", FORM_DOES},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (!ends_with(word, endings[i].ending))
            continue;
        *base = respelt(word, endings[i].drop, endings[i].restore);
        *form = endings[i].form;
        // Americans do not double the l of "traveling".
        if (verb_is_known(base->text) &&
            (strcmp(verb_inflect(base->text, *form, AGREE_THIRD).text, word) == 0 ||
             (ends_with(base->text, "el") && endings[i].drop == strlen(endings[i].ending))))
            return true;
    }
    return false;
}

bool verb_read(const char *word, struct verb *base, enum form *form)
{
    const char *hyphen = strrchr(word, '-'); // "double-checking"
    const char *last = hyphen ? hyphen + 1 : word;
    const struct irregular_verb *irregular = verb_irregular(last, true);
    struct verb found = respelt(last, 0, "");
    *form = FORM_DO;
    if (!verb_is_known(last) && irregular) {
        found = respelt(irregular->base, 0, "");
        *form = FORM_DID;
    } else if (!verb_is_known(last) && !read_regular(last, &found, form)) {
        return false;
    }
    *base = respelt(word, strlen(last), found.text);
    return true;
}

bool verb_read_participle(const char *word, struct verb *base)
{
    const char *hyphen = strrchr(word, '-');
    const char *last = hyphen ? hyphen + 1 : word;
    const struct irregular_verb *irregular = verb_odd_participle(last, true);
    if (!irregular) {
        irregular = verb_irregular(last, true);
        if (irregular && verb_odd_participle(irregular->base, false))
            return false;
    }
    struct verb found = respelt(irregular ? irregular->base : "", 0, "");
    enum form form = FORM_DID;
    if (!irregular && (!read_regular(last, &found, &form) || form != FORM_DID))
        return false;
    *base = respelt(word, strlen(last), found.text);
    return true;
}

struct verb verb_guess_base(const char *gerund)
{
    // The past is then the stem and "ed", whether the base has a silent e or a doubled letter.
    struct verb stem = respelt(gerund, 3, "");
    static const char *const silent_e[] = {"at", "iz", "is", "v",  "c",
                                           "ur", "bl", "dl", "gl", "tl"};
    for (size_t i = 0; i < COUNT_OF(silent_e); i++) {
        if (ends_with(stem.text, silent_e[i]))
            return respelt(stem.text, 0, "e");
    }
    return stem;
}
