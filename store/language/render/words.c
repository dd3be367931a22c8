#include "store/language/render/words.h"

#include "store/english/english.h"

#include <ctype.h>

static bool starts_a_word(const char *at)
{
    unsigned char before = (unsigned char)at[-1];
    return (isupper((unsigned char)*at) && (islower(before) || isdigit(before) ||
                                            (isupper(before) && islower((unsigned char)at[1])))) ||
           (isdigit((unsigned char)*at) && isalpha(before));
}

struct words words_of(struct voice *voice, const char *label)
{
    struct words words = {.is_prose = strchr(label, ' ') != NULL};
    const char *gaps = words.is_prose ? " " : "_-./:";
    while (*(label += strspn(label, gaps)) && words.count < WORDS_MAX) {
        size_t size = 1;
        while (!strchr(gaps, label[size]) && (words.is_prose || !starts_a_word(label + size)))
            size++;
        words.at[words.count++] = voice_keep(voice, (struct text){label, size});
        label += size;
    }
    for (size_t i = 0; !words.is_prose && i < words.count; i++) {
        const char *each = words.at[i];
        struct lower small = lower(each);
        bool is_acronym = strlen(each) <= 3 && isupper((unsigned char)each[1]) &&
                          !is_among(small.text, "a an the to at in on of up out go do eat run get");
        if (is_ascii(each) && *small.text && !is_acronym)
            words.at[i] = voice_keep(voice, text_of(strcmp(small.text, "tv") ? small.text : "TV"));
    }
    return words;
}

const char *words_span(struct voice *voice, const struct words *words, size_t from, size_t to)
{
    struct buffer out = {0};
    for (size_t i = from; i < to; i++)
        buffer_print(&out, "%s%s", out.size > 0 && *words->at[i] ? " " : "", words->at[i]);
    const char *joined = voice_keep(voice, buffer_text(&out));
    buffer_close(&out);
    return joined;
}
