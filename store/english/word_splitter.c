#include "store/english/word_splitter.h"

#include "store/base/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

// Putting a heap of accents in order takes time with the square of their number.
#define MOST_NORMALISED_BYTES 256

static void end_word(struct word_splitter *splitter)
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
            splitter->take_word(splitter->context, part);
    }
}

static void add_characters(struct word_splitter *splitter, const utf8proc_int32_t *codes,
                           size_t count)
{
    utf8proc_uint8_t bytes[8];
    struct text word = {(const char *)bytes};
    for (size_t i = 0; i < count; i++)
        word.size += (size_t)utf8proc_encode_char(codes[i], bytes + word.size);
    splitter->take_characters(splitter->context, word);
}

// One that can be a word by itself, as a kana or a Thai letter seldom is.
static bool is_ideograph(utf8proc_int32_t code)
{
    return (code >= 0x3400 && code <= 0x9fff) || code >= 0x20000;
}

static void end_run(struct word_splitter *splitter)
{
    const utf8proc_int32_t *codes = BUFFER_ITEMS(&splitter->run, const utf8proc_int32_t);
    size_t count = BUFFER_COUNT(&splitter->run, utf8proc_int32_t);
    bool is_one_word =
        splitter->keeps_pairs && count == 2 && is_ideograph(codes[0]) && is_ideograph(codes[1]);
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

bool word_lacks_spaces(struct text word)
{
    utf8proc_int32_t code;
    return word.size > 1 && (*word.data & 0x80) &&
           utf8proc_iterate((const utf8proc_uint8_t *)word.data, (utf8proc_ssize_t)word.size,
                            &code) > 0 &&
           has_no_spaces(code);
}

// It has been folded.
static void take(struct word_splitter *splitter, utf8proc_int32_t code)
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
    splitter->has_question_mark |= code == '?';
    if (category == UTF8PROC_CATEGORY_SO) // an emoji is a word
        add_characters(splitter, &code, 1);
}

static void take_unicode(struct word_splitter *splitter, struct text piece)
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
static size_t take_ascii_letters(struct word_splitter *splitter, struct text text)
{
    size_t size = 0;
    for (; size < text.size && isalnum((unsigned char)text.data[size]); size++) {
        *buffer_reserve(&splitter->word, 1) = (uint8_t)(text.data[size] | 0x20);
        splitter->word.size++;
    }
    return size;
}

void word_splitter_run(struct word_splitter *splitter, struct text text)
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

void word_splitter_close(struct word_splitter *splitter)
{
    buffer_close(&splitter->word);
    buffer_close(&splitter->run);
}
