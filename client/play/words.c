#include "client/play/words.h"

#include "common/text.h"

#define CURLY_APOSTROPHE "\xe2\x80\x99"
#define PUNCTUATION_BLOCK "\xe2\x80" // curly quotes and dashes

// In bytes, or 0 for a letter or a digit.
static size_t size_of_mark(const char *at)
{
    unsigned char lower = (unsigned char)*at | 0x20;
    if (strncmp(at, PUNCTUATION_BLOCK, 2) == 0 && at[2])
        return 3;
    return !(lower >= 0x80 || (lower >= 'a' && lower <= 'z') || (*at >= '0' && *at <= '9'));
}

// It also stops at `end`, which may be the NUL.
static const char *skip_marks(const char *line, char end)
{
    while (*line && *line != end && size_of_mark(line))
        line += size_of_mark(line);
    return line;
}

const char *words_rest(const char *line)
{
    return skip_marks(line, '\0');
}

bool words_next(const char **line, char word[WORD_SIZE])
{
    const char *start = words_rest(*line), *at = start;
    while (!size_of_mark(at))
        at++;
    size_t size = text_cut((struct text){start, (size_t)(at - start)}, WORD_SIZE - 1).size;
    for (size_t i = 0; i < size; i++)
        word[i] = (char)(start[i] >= 'A' && start[i] <= 'Z' ? start[i] | 0x20 : start[i]);
    word[size] = '\0';
    if (*at == '\'' || strncmp(at, CURLY_APOSTROPHE, 3) == 0) {
        const char *after = at + size_of_mark(at);
        at = *after == 's' && size_of_mark(after + 1) ? after + 1 : at;
    }
    *line = at;
    return size > 0;
}

static bool take_phrase(const char **line, const char *phrase)
{
    const char *rest = *line;
    char wanted[WORD_SIZE], typed[WORD_SIZE];
    while (*(phrase = skip_marks(phrase, '|')) && *phrase != '|') {
        words_next(&phrase, wanted);
        if (!words_next(&rest, typed) || strcmp(wanted, typed) != 0)
            return false;
    }
    *line = rest;
    return true;
}

bool words_take(const char **line, const char *phrases)
{
    while (!take_phrase(line, phrases)) {
        phrases = strchr(phrases, '|');
        if (!phrases++)
            return false;
    }
    return true;
}

bool words_are_over(const char *line)
{
    return !*words_rest(line);
}

bool words_are(const char *line, const char *phrases)
{
    return words_take(&line, phrases) && words_are_over(line);
}

const char *words_joint(int index, int count)
{
    return index == 0 ? "" : index == count - 1 ? " and " : ", ";
}
