#include "proto/nearest.h"

#include <ctype.h>

#define LONGEST_NAME 48

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Edits from `a` to `b`, where swapping two neighbours is one edit.
static size_t edit_distance(struct text a, struct text b)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]);
            best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.size][b.size];
}

void nearest_offer(struct nearest *search, const char *name)
{
    struct text wanted = search->wanted;
    struct text offered = text_of(name);
    if (wanted.size > LONGEST_NAME || offered.size > LONGEST_NAME)
        return;
    size_t distance = edit_distance(wanted, offered);
    size_t shorter = smaller(wanted.size, offered.size);
    bool is_prefix = shorter > 0 && memcmp(wanted.data, name, shorter) == 0;
    if (!is_prefix && distance > 1 + shorter / 3)
        return;
    if (!search->best || distance < search->best_distance) {
        search->best = name;
        search->best_distance = distance;
    }
}
