#include "store/mind/erasure/name_words.h"

#include "store/base/heap.h"

#include <stdlib.h>
#include <utf8proc.h>

enum role {
    ROLE_GAP,
    ROLE_LETTER,
    ROLE_WORD, // a symbol, or of a script that puts no spaces between words
};

static enum role role_of(utf8proc_int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    if (!is_letter)
        return category == UTF8PROC_CATEGORY_SO ? ROLE_WORD : ROLE_GAP;
    bool is_thai_or_lao = code >= 0xe00 && code <= 0xeff;
    return is_thai_or_lao || utf8proc_charwidth(code) == 2 ? ROLE_WORD : ROLE_LETTER;
}

static void end_word(struct buffer *words)
{
    if (words->size == 0 || words->data[words->size - 1] != ' ')
        buffer_add(words, text_of(" "));
}

static void add_unicode(struct buffer *words, struct text run, bool fold)
{
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t size = utf8proc_map(
        (const utf8proc_uint8_t *)run.data, (utf8proc_ssize_t)run.size, &normal,
        UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | (fold ? UTF8PROC_CASEFOLD : 0));
    if (size == UTF8PROC_ERROR_NOMEM)
        heap_give_up();
    for (utf8proc_ssize_t at = 0, step; at < size; at += step) {
        utf8proc_int32_t code;
        step = utf8proc_iterate(normal + at, size - at, &code);
        enum role role = role_of(code);
        if (role != ROLE_LETTER)
            end_word(words);
        if (role != ROLE_GAP)
            buffer_add(words, (struct text){(const char *)normal + at, (size_t)step});
        if (role == ROLE_WORD)
            end_word(words);
    }
    free(normal);
}

static bool is_ascii_letter(uint8_t byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26 || (uint8_t)(byte - '0') < 10;
}

// How many bytes come before an ASCII gap or a byte that is not UTF-8.
static size_t measure_run(struct text text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data;
    size_t size = 0;
    while (size < text.size) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step =
            bytes[size] < 0x80
                ? is_ascii_letter(bytes[size])
                : utf8proc_iterate(bytes + size, (utf8proc_ssize_t)(text.size - size), &code);
        if (step <= 0)
            break;
        size += (size_t)step;
    }
    return size;
}

// An erasure reads every text in a world, and most are ASCII. Gives the bytes that it has read,
// which end before the first word that is not.
static size_t add_ascii(struct buffer *words, struct text text, bool fold)
{
    uint8_t *out = buffer_reserve(words, text.size + 1);
    size_t read = 0;
    bool is_in_word = false;
    for (; read < text.size && (uint8_t)text.data[read] < 0x80; read++) {
        uint8_t byte = (uint8_t)text.data[read];
        bool is_letter = is_ascii_letter(byte);
        *out = is_letter ? byte | (fold ? 0x20 : 0) : ' ';
        out += is_letter | is_in_word;
        is_in_word = is_letter;
    }
    for (; read < text.size && out[-1] != ' '; read--)
        out--;
    words->size = (size_t)(out - words->data);
    return read;
}

struct text name_words(struct text text, bool fold, struct buffer *words)
{
    words->size = 0;
    end_word(words);
    for (size_t at = 0; at < text.size; at++) {
        at += add_ascii(words, (struct text){text.data + at, text.size - at}, fold);
        struct text run = {text.data + at, text.size - at};
        run.size = measure_run(run);
        if (run.size > 0)
            add_unicode(words, run, fold);
        end_word(words);
        at += run.size;
    }
    return buffer_text(words);
}

struct text name_take_part(struct text *name)
{
    struct text part = {name->data, 0};
    while (name->size > 0) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step = utf8proc_iterate((const utf8proc_uint8_t *)name->data,
                                                 (utf8proc_ssize_t)name->size, &code);
        size_t size = step > 0 ? (size_t)step : 1;
        *name = (struct text){name->data + size, name->size - size};
        if (step > 0 && (code == '_' || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS))
            break;
        part.size += size;
    }
    return part;
}

// The size of a word, or of one other character. Either takes in any marks and invisible
// characters that follow.
static size_t measure_piece(struct text text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data;
    enum role first = ROLE_GAP;
    for (size_t size = 0;;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step =
            utf8proc_iterate(bytes + size, (utf8proc_ssize_t)(text.size - size), &code);
        if (step <= 0)
            return size > 0 ? size : 1;
        const utf8proc_property_t *property = utf8proc_get_property(code);
        bool joins = property->ignorable || property->boundclass == UTF8PROC_BOUNDCLASS_EXTEND ||
                     property->boundclass == UTF8PROC_BOUNDCLASS_V ||
                     property->boundclass == UTF8PROC_BOUNDCLASS_T;
        // Full-width and circled letters are plain ones once they are folded.
        utf8proc_int32_t plain[1] = {code};
        utf8proc_decompose_char(code, plain, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        enum role role = role_of(plain[0] < 0x80 ? plain[0] : code);
        if (size == 0)
            first = role;
        else if (first == ROLE_GAP || (!joins && (first == ROLE_WORD || role != ROLE_LETTER)))
            return size;
        size += (size_t)step;
    }
}

struct word_map word_map_of(struct text text)
{
    struct word_map map = {text};
    struct buffer piece = {0};
    end_word(&map.words);
    for (struct span span = {0}; span.from < text.size; span.from = span.to) {
        struct text rest = {text.data + span.from, text.size - span.from};
        rest.size = measure_piece(rest);
        span.to = span.from + rest.size;
        struct text words = name_words(rest, true, &piece);
        buffer_add(&map.words, (struct text){words.data + 1, words.size - 1});
        while (BUFFER_COUNT(&map.spans, struct span) < map.words.size)
            BUFFER_PUSH(&map.spans, span);
    }
    buffer_close(&piece);
    return map;
}

void word_map_close(struct word_map *map)
{
    buffer_close(&map->words);
    buffer_close(&map->spans);
}
