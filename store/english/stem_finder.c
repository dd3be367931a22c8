#include "store/english/stem_finder.h"

#include "store/english/verbs.h"
#include "store/english/word_splitter.h"

#include <xxhash.h>

struct stem_finder {
    struct keymap sought;
    bool initials[UINT8_MAX + 1]; // of any word that could have one of those stems
    struct stemmer stemmer;
    struct word_splitter splitter; // of the texts that are searched
    uint64_t found;

    // Names share their words: "Guard 17", "Guard 18".
    struct keymap met;       // the hashes of those that have been stemmed
    struct buffer met_stems; // a stem for each
};

static void seek_word(void *context, const char *word)
{
    struct stem_finder *finder = context;
    stem number = stem_of_word(&finder->stemmer, word);
    stems_add(&finder->sought, number);
    if (stem_kind_of(number) == STEM_GRAMMAR)
        return;
    finder->initials[(uint8_t)*word] = true;
    finder->initials[(uint8_t)*stems_regular_form(word)] = true;
}

static void seek_characters(void *context, struct text characters)
{
    struct stem_finder *finder = context;
    stems_add(&finder->sought, stem_of_characters(&finder->stemmer, characters));
}

const struct keymap *stem_finder_seek(struct stem_finder *finder, struct text words)
{
    struct word_splitter splitter = {seek_word, seek_characters, finder, .keeps_pairs = true};
    word_splitter_run(&splitter, words);
    word_splitter_close(&splitter);
    verbs_mark_irregular_initials(finder->initials);
    return &finder->sought;
}

static void find_stem(struct stem_finder *finder, stem number)
{
    uint32_t place = keymap_find(&finder->sought, number);
    finder->found |= place < STEM_FINDER_MAX_STEMS ? (uint64_t)1 << place : 0;
}

static void find_word(void *context, const char *word)
{
    struct stem_finder *finder = context;
    if (!finder->initials[(uint8_t)*word])
        return;
    uint32_t place = keymap_add(&finder->met, XXH3_64bits(word, strlen(word)));
    if (place == BUFFER_COUNT(&finder->met_stems, stem)) {
        stem number = stem_of_word(&finder->stemmer, word);
        BUFFER_PUSH(&finder->met_stems, number);
    }
    find_stem(finder, BUFFER_ITEMS(&finder->met_stems, stem)[place]);
}

static void find_characters(void *context, struct text characters)
{
    struct stem_finder *finder = context;
    find_stem(finder, stem_of_characters(&finder->stemmer, characters));
}

uint64_t stem_finder_find(struct stem_finder *finder, struct text text)
{
    finder->found = 0;
    word_splitter_run(&finder->splitter, text);
    return finder->found;
}

struct stem_finder *stem_finder_new(void)
{
    struct stem_finder *finder = heap_zeroed(NULL, sizeof *finder);
    finder->sought = keymap_of(0);
    finder->met = keymap_of(0);
    finder->splitter = (struct word_splitter){find_word, find_characters, finder};
    return finder;
}

void stem_finder_free(struct stem_finder *finder)
{
    keymap_close(&finder->sought);
    stemmer_close(&finder->stemmer);
    word_splitter_close(&finder->splitter);
    keymap_close(&finder->met);
    buffer_close(&finder->met_stems);
    heap_free(NULL, finder);
}
