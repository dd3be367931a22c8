#include "store/english/stems.h"

#include "store/base/buffer.h"
#include "store/base/number.h"
#include "store/english/verbs.h"

#include <ctype.h>
#include <libstemmer.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>
#include <xxhash.h>

// Putting a heap of accents in order takes time with the square of their number.
#define MOST_NORMALISED_BYTES 256

#define FIRST_HASH (STEM_PLAIN * STEM_LIST_ROOM)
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

struct splitter {
    enum purpose {
        TO_KEEP,
        TO_SEEK,
        TO_FIND, // those that have been sought
    } purpose;
    struct keymap stems;
    uint64_t found;
    bool initials[UINT8_MAX + 1]; // of any word that could have a sought stem
    struct keymap met;            // the hashes of those that have been stemmed in finding
    struct buffer met_stems;      // a stem for each
    uint8_t manner;
    struct sb_stemmer *stemmer;
    struct buffer word;  // the letters so far
    struct buffer run;   // or of utf8proc_int32_t: the characters so far that have no spaces
    struct buffer token; // with a space before and after, for the lists
};

static bool find_listed(struct splitter *splitter, struct text word, stem *number)
{
    struct buffer *token = &splitter->token;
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

static void add(struct splitter *splitter, stem number)
{
    splitter->manner |= stem_kind_of(number) == STEM_TIME ? MANNER_SAYS_WHEN : 0;
    if (splitter->purpose == TO_FIND) {
        uint32_t place = keymap_find(&splitter->stems, number);
        splitter->found |= place < 64 ? (uint64_t)1 << place : 0;
    } else if (stem_kind_of(number) != STEM_GRAMMAR && splitter->stems.count < STEMS_MAX) {
        keymap_add(&splitter->stems, number);
    }
}

static const char *regular_form(const char *word)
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
static struct text without_ending(struct splitter *splitter, struct text word)
{
    if (!splitter->stemmer)
        splitter->stemmer = sb_stemmer_new("porter", NULL);
    const sb_symbol *stemmed =
        splitter->stemmer
            ? sb_stemmer_stem(splitter->stemmer, (const sb_symbol *)word.data, (int)word.size)
            : NULL;
    if (!stemmed)
        heap_give_up();
    return (struct text){(const char *)stemmed, (size_t)sb_stemmer_length(splitter->stemmer)};
}

// `word` has a NUL after it.
static stem stem_of(struct splitter *splitter, struct text word)
{
    stem number;
    if (find_listed(splitter, word, &number))
        return number;
    if (word.size >= ENGLISH_MAX_WORD)
        return hash_of(word);
    // "Mornings" is "morning", but "wills" and "mines" are no grammar.
    if (word.data[word.size - 1] == 's' &&
        find_listed(splitter, (struct text){word.data, word.size - 1}, &number) &&
        stem_kind_of(number) != STEM_GRAMMAR)
        return number;
    word = without_ending(splitter, text_of(short_form(regular_form(word.data)).text));
    return find_listed(splitter, word, &number) && stem_kind_of(number) != STEM_GRAMMAR
               ? number
               : hash_of(word);
}

// Names share their words: "Guard 17", "Guard 18".
static void find_word(struct splitter *splitter, struct text word)
{
    uint32_t place = keymap_add(&splitter->met, XXH3_64bits(word.data, word.size));
    if (place == BUFFER_COUNT(&splitter->met_stems, stem)) {
        stem number = stem_of(splitter, word);
        BUFFER_PUSH(&splitter->met_stems, number);
    }
    add(splitter, BUFFER_ITEMS(&splitter->met_stems, stem)[place]);
}

// Stemming is slow, and keeps the first letter of a word's regular form.
static void add_word(struct splitter *splitter, const char *word)
{
    bool is_a_letter = !word[1] && isalpha((unsigned char)*word);
    if (splitter->purpose == TO_FIND) {
        if (splitter->initials[(uint8_t)*word] && !is_a_letter)
            find_word(splitter, text_of(word));
        return;
    }
    splitter->manner |= is_among(word, "i my we our") ? MANNER_SAYS_I : 0;
    splitter->manner |= is_among(word, "you your") ? MANNER_SAYS_YOU : 0;
    if (is_a_letter)
        return;
    stem number = stem_of(splitter, text_of(word));
    if (splitter->purpose == TO_SEEK && stem_kind_of(number) != STEM_GRAMMAR)
        splitter->initials[(uint8_t)*word] = splitter->initials[(uint8_t)*regular_form(word)] =
            true;
    add(splitter, number);
}

static void end_word(struct splitter *splitter)
{
    struct buffer *letters = &splitter->word;
    if (letters->size == 0)
        return;
    *buffer_reserve(letters, 1) = '\0';
    struct text word = buffer_text(letters);
    letters->size = 0;
    const char *apostrophe = strchr(word.data, '\'');
    if (apostrophe && strcmp(apostrophe, "'t") == 0) // "don't", "won't"
        return;
    for (char *part = (char *)letters->data, *end; part; part = end ? end + 1 : NULL) {
        if ((end = strchr(part, '\'')))
            *end = '\0';
        if (*part)
            add_word(splitter, part);
    }
}

static void add_characters(struct splitter *splitter, const utf8proc_int32_t *codes, size_t count)
{
    utf8proc_uint8_t bytes[8];
    struct text word = {(const char *)bytes};
    for (size_t i = 0; i < count; i++)
        word.size += (size_t)utf8proc_encode_char(codes[i], bytes + word.size);
    stem number;
    add(splitter, find_listed(splitter, word, &number) ? number : hash_of(word));
}

// One that can be a word by itself, as a kana or a Thai letter seldom is.
static bool is_ideograph(utf8proc_int32_t code)
{
    return (code >= 0x3400 && code <= 0x9fff) || code >= 0x20000;
}

static void end_run(struct splitter *splitter)
{
    const utf8proc_int32_t *codes = BUFFER_ITEMS(&splitter->run, const utf8proc_int32_t);
    size_t count = BUFFER_COUNT(&splitter->run, utf8proc_int32_t);
    bool is_one_word = splitter->purpose == TO_SEEK && count == 2 && is_ideograph(codes[0]) &&
                       is_ideograph(codes[1]);
    for (size_t i = 0; i < count; i++) {
        if (count == 1 || (is_ideograph(codes[i]) && !is_one_word))
            add_characters(splitter, codes + i, 1);
        if (i + 1 < count)
            add_characters(splitter, codes + i, 2);
    }
    splitter->run.size = 0;
}

static bool is_an_accent(utf8proc_int32_t code)
{
    return code >= 0x300 && code <= 0x36f;
}

static utf8proc_int32_t without_accents(utf8proc_int32_t code)
{
    utf8proc_int32_t parts[4];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(code, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return count > 1 && is_an_accent(parts[1]) ? parts[0] : code;
}

// Chinese, Japanese and Korean are wide. The ranges are Thai and Lao, Burmese, and Khmer.
static bool has_no_spaces(utf8proc_int32_t code)
{
    return utf8proc_charwidth(code) == 2 || (code >= 0xe00 && code <= 0xeff) ||
           (code >= 0x1000 && code <= 0x109f) || (code >= 0x1780 && code <= 0x17ff);
}

bool stems_lack_spaces(struct text word)
{
    utf8proc_int32_t code;
    return word.size > 1 && (*word.data & 0x80) &&
           utf8proc_iterate((const utf8proc_uint8_t *)word.data, (utf8proc_ssize_t)word.size,
                            &code) > 0 &&
           has_no_spaces(code);
}

// It has been folded.
static void take(struct splitter *splitter, utf8proc_int32_t code)
{
    if (is_an_accent(code))
        return;
    utf8proc_category_t category = utf8proc_category(code);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    bool is_apostrophe = code == '\'' || code == 0x2019;
    if (is_letter && code >= 0x80 && has_no_spaces(code)) {
        end_word(splitter);
        BUFFER_PUSH(&splitter->run, code);
        return;
    }
    end_run(splitter);
    if (is_letter || is_apostrophe) {
        code = is_apostrophe ? '\'' : code < 0x80 ? code : without_accents(code);
        splitter->word.size +=
            (size_t)utf8proc_encode_char(code, buffer_reserve(&splitter->word, 4));
        return;
    }
    end_word(splitter);
    splitter->manner |= code == '?' ? MANNER_ASKS : 0;
    if (category == UTF8PROC_CATEGORY_SO) // an emoji is a word
        add_characters(splitter, &code, 1);
}

static void take_unicode(struct splitter *splitter, struct text piece)
{
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)piece.data, (utf8proc_ssize_t)piece.size, &normal,
                     UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_CASEFOLD);
    if (size == UTF8PROC_ERROR_NOMEM)
        heap_give_up();
    for (utf8proc_ssize_t at = 0; at < size;) {
        utf8proc_int32_t code;
        at += utf8proc_iterate(normal + at, size - at, &code);
        take(splitter, code);
    }
    free(normal);
}

// Most text is these. Gives how many it has taken.
static size_t take_ascii_letters(struct splitter *splitter, struct text text)
{
    size_t size = 0;
    for (; size < text.size && isalnum((unsigned char)text.data[size]); size++) {
        *buffer_reserve(&splitter->word, 1) = (uint8_t)(text.data[size] | 0x20);
        splitter->word.size++;
    }
    return size;
}

static void split(struct splitter *splitter, struct text text)
{
    for (size_t at = 0, size; at < text.size; at += size) {
        if (splitter->run.size == 0 &&
            (size = take_ascii_letters(splitter, (struct text){text.data + at, text.size - at})))
            continue;
        for (size = 0; at + size < text.size && (text.data[at + size] & 0x80) &&
                       size <= MOST_NORMALISED_BYTES;)
            size++;
        struct text piece = text_cut((struct text){text.data + at, size}, MOST_NORMALISED_BYTES);
        if (piece.size > 0)
            take_unicode(splitter, piece);
        else
            take(splitter, size > 0 ? ' ' : tolower(text.data[at]));
        size = piece.size > 0 ? piece.size : 1;
    }
    end_word(splitter);
    end_run(splitter);
}

static void splitter_close(struct splitter *splitter)
{
    keymap_close(&splitter->stems);
    keymap_close(&splitter->met);
    buffer_close(&splitter->met_stems);
    sb_stemmer_delete(splitter->stemmer);
    buffer_close(&splitter->word);
    buffer_close(&splitter->run);
    buffer_close(&splitter->token);
}

struct stem_finder {
    struct splitter splitter;
};

struct stem_finder *stem_finder_new(void)
{
    struct stem_finder *finder = heap_zeroed(NULL, sizeof *finder);
    finder->splitter = (struct splitter){.stems = keymap_of(0), .met = keymap_of(0)};
    return finder;
}

void stem_finder_free(struct stem_finder *finder)
{
    splitter_close(&finder->splitter);
    heap_free(NULL, finder);
}

const struct keymap *stem_finder_seek(struct stem_finder *finder, struct text words)
{
    finder->splitter.purpose = TO_SEEK;
    split(&finder->splitter, words);
    verbs_mark_irregular_initials(finder->splitter.initials);
    return &finder->splitter.stems;
}

uint64_t stem_finder_find(struct stem_finder *finder, struct text text)
{
    finder->splitter.purpose = TO_FIND;
    finder->splitter.found = 0;
    split(&finder->splitter, text);
    return finder->splitter.found;
}

struct text stems_pack(struct text text, struct buffer *out, uint8_t *manner)
{
    struct splitter splitter = {TO_KEEP, keymap_of(0)};
    split(&splitter, text);
    *manner = splitter.manner;
    out->size = 0;
    const uint64_t *stems = splitter.stems.keys;
    for (uint32_t i = 0; i < splitter.stems.count; i++) {
        char bytes[STEM_BYTES] = {(char)stems[i], (char)(stems[i] >> 8), (char)(stems[i] >> 16)};
        BUFFER_PUSH(out, bytes);
    }
    splitter_close(&splitter);
    *buffer_reserve(out, 1) = 0; // for stem_load
    return buffer_text(out);
}
