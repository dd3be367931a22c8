#include "store/words/question.h"

#include "store/words/when.h"

#include <strings.h>

#define SPACE " \t\r\n"
#define PUNCTUATION SPACE "?!.,"

// Each try reads the rest of the question, and no real name has this many "do"s in it.
#define MAX_VERB_TRIES 4

static bool is_one_of(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte) != NULL;
}

static struct text trim(struct text text, const char *set)
{
    while (text.size > 0 && is_one_of(text.data[0], set))
        text = (struct text){text.data + 1, text.size - 1};
    while (text.size > 0 && is_one_of(text.data[text.size - 1], set))
        text.size--;
    return text;
}

static bool is_word_at(struct text text, size_t at, const char *word)
{
    size_t end = at + strlen(word);
    return end <= text.size && strncasecmp(text.data + at, word, end - at) == 0 &&
           (at == 0 || is_one_of(text.data[at - 1], PUNCTUATION)) &&
           (end == text.size || is_one_of(text.data[end], PUNCTUATION));
}

static struct text after(struct text text, size_t at)
{
    return (struct text){text.data + at, text.size - at};
}

static bool take_word(struct text *text, const char *word, const char *then_skip)
{
    if (!is_word_at(*text, 0, word))
        return false;
    *text = trim(after(*text, strlen(word)), then_skip);
    return true;
}

static struct text without_courtesies(struct text text)
{
    text = trim(text, PUNCTUATION);
    take_word(&text, "please", PUNCTUATION);
    size_t size = strlen("please");
    if (text.size > size && is_word_at(text, text.size - size, "please"))
        text.size -= size;
    return trim(text, PUNCTUATION);
}

bool question_parse(const struct calendar *calendar, struct text typed, struct question *question,
                    struct fault *fault)
{
    fault_set(fault, FAULT_INVALID, "question",
              "cannot read \"%.*s\"; ask, for example, \"what did Marta do yesterday?\" or \"what "
              "did the baker do last %s?\"",
              TEXT_QUOTE(typed), calendar->weekdays[0]);
    struct text rest = without_courtesies(typed);
    if (!take_word(&rest, "what", SPACE) || !take_word(&rest, "did", SPACE))
        return false;
    // A name may have the word "do" in it, so try each one from the right.
    for (size_t at = rest.size, tries = 0; at-- > 1 && tries < MAX_VERB_TRIES;) {
        if (!is_word_at(rest, at, "do"))
            continue;
        question->who = trim((struct text){rest.data, at}, SPACE "\"");
        question->when = trim(after(rest, at + 2), PUNCTUATION);
        struct period period;
        struct fault unread;
        if (question->when.size == 0 || when_parse(calendar, 0, question->when, &period, &unread))
            return question->who.size > 0;
        if (tries++ == 0)
            fault_set(fault, FAULT_INVALID, "question", "%s", unread.message);
    }
    return false;
}

bool question_is_about_hearer(const struct question *question)
{
    struct text who = question->who;
    return (take_word(&who, "you", SPACE) || take_word(&who, "I", SPACE)) && who.size == 0;
}
