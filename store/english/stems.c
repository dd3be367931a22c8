#include "store/english/stems.h"

#include "store/base/number.h"
#include "store/english/verbs.h"
#include "store/english/word_splitter.h"

#include <ctype.h>
#include <libstemmer.h>
#include <stdio.h>
#include <xxhash.h>

#define FIRST_HASH (STEM_PLAIN * STEM_LIST_ROOM)
#define STEM_OF_A_LETTER (STEM_GRAMMAR * STEM_LIST_ROOM)
#define STEM_LIMIT (1U << 8 * STEM_BYTES)

// Each word has a space before it and after it.
static const char *const lists[STEM_PLAIN] = {
    [STEM_GRAMMAR] =
        " about after again all also am an and any anything are as at be because been before being "
        "both but by can cannot could did do does doing done during each for from get gets got had "
        "has have having he her here hers herself him himself his how if im in into is it its "
        "itself just know ll many me might mine more most much must my myself no nor not of off on "
        "once only onto or other our ours out over own re really remember said same say says shall "
        "she should so some something such tell than that the their theirs them then there these "
        "they this those through to told too until up us ve very was we were what when where which "
        "while who whom whose why will with would you your yours yourself "
        "的 了 是 我 你 您 他 她 它 们 們 在 有 和 也 就 都 吗 嗎 呢 吧 啊 这 這 那 什 么 麼 不 个 "
        "個 "
        "私 僕 何 什么 什麼 我的 你的 我们 我們 です ます した まし でし すか たか ",
    [STEM_TIME] = " ago day evening lately last month morning next night recent recently since "
                  "today tomorrow tonight week weekend year yesterday monday tuesday wednesday "
                  "thursday friday saturday sunday ",
    [STEM_PLEASANTRY] =
        " afternoon ah alright amazing awesome bye care cheers cool course farewell fine friend "
        "glad go good goodbye goodnight great greetings ha haha hello hey hi hm hmm indeed later "
        "lol lovely nice now oh ok okay please pleasure right see soon sorry sure take thank "
        "traveler traveller weather welcome well wow yeah yep yes "
        "你好 您好 好 谢 谢谢 再 见 再见 天 气 天气 今 今天 こん んに にち ちは あり りが がと "
        "とう ",
};

static const struct {
    const char *plural, *singular;
} plurals[] = {{"children", "child"}, {"feet", "foot"},     {"geese", "goose"}, {"knives", "knife"},
               {"men", "man"},        {"mice", "mouse"},    {"teeth", "tooth"}, {"wives", "wife"},
               {"thieves", "thief"},  {"wolves", "wolf"},   {"women", "woman"}, {"elves", "elf"},
               {"dwarves", "dwarf"},  {"people", "person"}, {"loaves", "loaf"}};

static bool find_listed(struct stemmer *stemmer, struct text word, stem *number)
{
    struct buffer *token = &stemmer->token;
    token->size = 0;
    buffer_add(token, text_of(" "));
    buffer_add(token, word);
    buffer_add(token, (struct text){" ", 2});
    for (enum stem_kind kind = 0; kind < STEM_PLAIN; kind++) {
        const char *found = strstr(lists[kind], (const char *)token->data);
        if (found) {
            *number = kind * STEM_LIST_ROOM + (stem)(found - lists[kind]);
            return true;
        }
    }
    return false;
}

static stem hash_of(struct text word)
{
    return FIRST_HASH + (stem)(XXH3_64bits(word.data, word.size) % (STEM_LIMIT - FIRST_HASH));
}

const char *stems_regular_form(const char *word)
{
    const struct irregular_verb *verb = verb_irregular(word, true);
    verb = verb ? verb : verb_odd_participle(word, true);
    for (size_t i = 0; !verb && i < COUNT_OF(plurals); i++) {
        if (*word == *plurals[i].plural && strcmp(word, plurals[i].plural) == 0)
            return plurals[i].singular;
    }
    return verb ? verb->base : word;
}

// Porter parts "pies" from "pie", "cried" from "cry", and "dying" from "die".
static struct lower short_form(const char *word)
{
    struct lower form = {0};
    size_t size = strlen(word);
    bool is_inflected = ends_with(word, "ies") || ends_with(word, "ied");
    if ((size == 4 && is_inflected) || (size == 5 && ends_with(word, "ying")))
        snprintf(form.text, sizeof form.text, "%cie", *word);
    else if (size == 5 && is_inflected)
        snprintf(form.text, sizeof form.text, "%.2sy", word);
    else
        snprintf(form.text, sizeof form.text, "%s", word);
    return form;
}

// Porter's first algorithm is frozen, so every version of the library gives the same stems.
static struct text without_ending(struct stemmer *stemmer, struct text word)
{
    if (!stemmer->porter)
        stemmer->porter = sb_stemmer_new("porter", NULL);
    const sb_symbol *stemmed =
        stemmer->porter
            ? sb_stemmer_stem(stemmer->porter, (const sb_symbol *)word.data, (int)word.size)
            : NULL;
    if (!stemmed)
        heap_give_up();
    return (struct text){(const char *)stemmed, (size_t)sb_stemmer_length(stemmer->porter)};
}

stem stem_of_word(struct stemmer *stemmer, const char *letters)
{
    if (!letters[1] && isalpha((unsigned char)*letters))
        return STEM_OF_A_LETTER;
    struct text word = text_of(letters);
    stem number;
    if (find_listed(stemmer, word, &number))
        return number;
    if (word.size >= ENGLISH_MAX_WORD)
        return hash_of(word);
    // "Mornings" is "morning", but "wills" and "mines" are no grammar.
    if (word.data[word.size - 1] == 's' &&
        find_listed(stemmer, (struct text){word.data, word.size - 1}, &number) &&
        stem_kind_of(number) != STEM_GRAMMAR)
        return number;
    word = without_ending(stemmer, text_of(short_form(stems_regular_form(word.data)).text));
    return find_listed(stemmer, word, &number) && stem_kind_of(number) != STEM_GRAMMAR
               ? number
               : hash_of(word);
}

stem stem_of_characters(struct stemmer *stemmer, struct text characters)
{
    stem number;
    return find_listed(stemmer, characters, &number) ? number : hash_of(characters);
}

void stemmer_close(struct stemmer *stemmer)
{
    sb_stemmer_delete(stemmer->porter);
    buffer_close(&stemmer->token);
}

void stems_add(struct keymap *stems, stem number)
{
    if (stem_kind_of(number) != STEM_GRAMMAR && stems->count < STEMS_MAX)
        keymap_add(stems, number);
}

struct packing {
    struct keymap stems;
    struct stemmer stemmer;
    uint8_t manner;
};

static void pack_stem(struct packing *packing, stem number)
{
    packing->manner |= stem_kind_of(number) == STEM_TIME ? MANNER_SAYS_WHEN : 0;
    stems_add(&packing->stems, number);
}

static void pack_word(void *context, const char *word)
{
    struct packing *packing = context;
    packing->manner |= is_among(word, "i my we our") ? MANNER_SAYS_I : 0;
    packing->manner |= is_among(word, "you your") ? MANNER_SAYS_YOU : 0;
    pack_stem(packing, stem_of_word(&packing->stemmer, word));
}

static void pack_characters(void *context, struct text characters)
{
    struct packing *packing = context;
    pack_stem(packing, stem_of_characters(&packing->stemmer, characters));
}

struct text stems_pack(struct text text, struct buffer *out, uint8_t *manner)
{
    struct packing packing = {keymap_of(0)};
    struct word_splitter splitter = {pack_word, pack_characters, &packing};
    word_splitter_run(&splitter, text);
    *manner = packing.manner | (splitter.has_question_mark ? MANNER_ASKS : 0);
    out->size = 0;
    const uint64_t *stems = packing.stems.keys;
    for (uint32_t i = 0; i < packing.stems.count; i++) {
        char bytes[STEM_BYTES] = {(char)stems[i], (char)(stems[i] >> 8), (char)(stems[i] >> 16)};
        BUFFER_PUSH(out, bytes);
    }
    word_splitter_close(&splitter);
    stemmer_close(&packing.stemmer);
    keymap_close(&packing.stems);
    *buffer_reserve(out, 1) = 0; // for stem_load
    return buffer_text(out);
}
