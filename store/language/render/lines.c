#include "store/language/render/lines.h"

#include <stdlib.h>

void lines_add(struct buffer *lines, const char *clause, double score)
{
    struct line line = {clause, score, BUFFER_COUNT(lines, struct line)};
    BUFFER_PUSH(lines, line);
}

static int best_first(const void *first, const void *second)
{
    const struct line *a = first;
    const struct line *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(a->number, b->number);
}

void lines_sort(struct buffer *lines)
{
    if (lines->size > 0)
        qsort(lines->data, BUFFER_COUNT(lines, struct line), sizeof(struct line), best_first);
}

void lines_put(struct voice *voice, const struct buffer *lines, size_t most, struct buffer *out)
{
    for (size_t i = 0; i < BUFFER_COUNT(lines, struct line) && i < most; i++)
        voice_add(voice, BUFFER_ITEMS(lines, const struct line)[i].clause, out);
}
