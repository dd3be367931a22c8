#include "store/language/parse/thread.h"

#include "store/base/number.h"

#include <inttypes.h>

// It is a list of numbers, and then of texts with their sizes: "3,0,...,5:Marta".
#define MAX_TEXT_BYTES 512
#define TEXT_COUNT (6 + QUESTION_MAX_MENTIONS)

static struct text *text_at(struct question *question, size_t index)
{
    struct text *named[] = {&question->who,  &question->actor, &question->topic,
                            &question->attr, &question->when,  &question->before.npc};
    return index < COUNT_OF(named) ? named[index]
                                   : &question->before.mentions[index - COUNT_OF(named)];
}

void thread_put(const struct question *question, struct buffer *out)
{
    struct question copy = *question;
    size_t told = 0;
    while (told < QUESTION_MAX_TOLD && copy.before.told[told])
        told++;
    buffer_print(out, "%u,%u,%u,%" PRId64 ",%zu,", copy.kind, copy.asked, copy.marks,
                 copy.sentences, told);
    for (size_t i = 0; i < told; i++)
        buffer_print(out, "%" PRIu64 ",", copy.before.told[i]);
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        struct text text = text_cut(*text_at(&copy, i), MAX_TEXT_BYTES);
        buffer_print(out, "%zu:", text.size);
        buffer_add(out, text);
    }
}

static bool take_number(struct text *rest, int64_t limit, const char *after, int64_t *number)
{
    return text_take_digits(rest, number) && *number < limit && text_take_prefix(rest, after);
}

bool thread_read(struct text thread, struct question *question, struct buffer *blocks)
{
    int64_t kind;
    int64_t asked;
    int64_t marks;
    int64_t told;
    if (!take_number(&thread, QUESTION_KIND_COUNT, ",", &kind) ||
        !take_number(&thread, ASKED_LIMIT, ",", &asked) ||
        !take_number(&thread, UINT16_MAX, ",", &marks) ||
        !take_number(&thread, INT64_MAX, ",", &question->sentences) ||
        !take_number(&thread, QUESTION_MAX_TOLD + 1, ",", &told))
        return false;
    question->kind = (enum question_kind)kind;
    question->asked = (enum asked)asked;
    question->marks = (unsigned)marks;
    for (int64_t i = 0, episode; i < told; i++) {
        if (!take_number(&thread, INT64_MAX, ",", &episode))
            return false;
        question->before.told[i] = (uint64_t)episode;
    }
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        int64_t size;
        if (!take_number(&thread, MAX_TEXT_BYTES + 1, ":", &size) || (size_t)size > thread.size ||
            !text_is_utf8((struct text){thread.data, (size_t)size}))
            return false;
        *text_at(question, i) = buffer_keep(blocks, (struct text){thread.data, (size_t)size});
        thread = (struct text){thread.data + size, thread.size - (size_t)size};
    }
    return thread.size == 0;
}
