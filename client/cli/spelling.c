#include "client/cli/spelling.h"

#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
}

struct text spelling_trim(struct text text)
{
    while (text.size > 0 && (is_blank(text.data[0]) || text_starts(text, NO_BREAK_SPACE)))
        text = text_after(text, is_blank(text.data[0]) ? 1 : 2);
    while (text.size > 0 && (is_blank(text.data[text.size - 1]) || text_ends(text, NO_BREAK_SPACE)))
        text.size -= is_blank(text.data[text.size - 1]) ? 1 : 2;
    return text;
}

bool spelling_plain(struct text text, char plain[SPELLING_MAX])
{
    text = spelling_trim(text);
    plain[0] = '\0';
    if (text.size >= SPELLING_MAX || memchr(text.data, '\0', text.size))
        return false;
    if (text_is_ascii(text)) {
        for (size_t i = 0; i < text.size; i++) {
            char letter = text.data[i];
            plain[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
        }
        plain[text.size] = '\0';
        return true;
    }
    utf8proc_uint8_t *folded;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &folded,
                     UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    bool fits = size >= 0 && size < SPELLING_MAX;
    if (fits)
        memcpy(plain, folded, (size_t)size + 1);
    free(folded);
    return fits;
}

void spelling_column(struct text name, char column[SPELLING_MAX])
{
    name = text_cut(spelling_trim(name), SPELLING_MAX - 1);
    const char *dot = memchr(name.data, '.', name.size);
    struct text head = {name.data, dot ? (size_t)(dot - name.data) : name.size};
    spelling_plain(head, column);
    size_t size = 0;
    for (; column[size]; size++) {
        if (column[size] == '-' || is_blank(column[size]))
            column[size] = '_';
    }
    struct text tail = text_cut(text_after(name, head.size), SPELLING_MAX - 1 - size);
    memcpy(column + size, tail.data, tail.size);
    column[size + tail.size] = '\0';
}

int32_t spelling_take_letter(struct text *text)
{
    utf8proc_int32_t letter;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                             (utf8proc_ssize_t)text->size, &letter);
    *text = text_after(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? letter : 0xfffd;
}

size_t spelling_shared_size(struct text text, struct text other)
{
    size_t shared = 0;
    for (struct text rest = text; rest.size > 0 && other.size > 0;) {
        if (utf8proc_tolower(spelling_take_letter(&rest)) !=
            utf8proc_tolower(spelling_take_letter(&other)))
            break;
        shared = text.size - rest.size;
    }
    return shared;
}

bool spelling_take_words(struct text *text, const char *words)
{
    struct text rest = *text;
    for (; *words; words += strspn(words, " ")) {
        size_t size = strcspn(words, " ");
        if (rest.size < size || strncasecmp(rest.data, words, size) != 0 ||
            (rest.size > size && !is_blank(rest.data[size]) && !strchr(",.!?", rest.data[size])))
            return false;
        words += size;
        rest = text_after(rest, size);
        rest = spelling_trim(text_after(rest, text_starts(rest, ",")));
    }
    *text = rest;
    return true;
}

struct text spelling_bare(struct text text)
{
    text = spelling_trim(text);
    while (text.size > 0 && strchr(" ,.!?", text.data[text.size - 1]))
        text.size--;
    return text;
}
