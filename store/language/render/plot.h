// Chooses which groups a story has room for, and which of them share a sentence.
#pragma once

#include "store/language/render/groups.h"

#define STORY_MAX_SENTENCES 100
#define PLOT_MAX_CLAUSES 4 // in one sentence
#define PLOT_STEPS_A_SENTENCE 3

// In the order in which they are told, though the last three go by time.
enum beat_kind {
    BEAT_ROUTINE,
    BEAT_BLEND,
    BEAT_EVENT,
    BEAT_REPEATS, // within one day
    BEAT_NOW,
};

struct beat {
    const struct episode_group *group;
    enum beat_kind kind;
    struct moment moment; // of a routine, only the part, if it keeps to one
    int64_t order;
    size_t sentences; // of its own, with its steps; 0 if it can share one
    size_t step_count;
    bool opens; // a sentence
};

struct plot {
    struct beat *beats; // in order
    size_t count;
    size_t sentences;
};

static inline size_t plot_sentences_for(size_t steps)
{
    return (steps + PLOT_STEPS_A_SENTENCE - 1) / PLOT_STEPS_A_SENTENCE;
}

struct plot plot_of(const struct episode_groups *groups, size_t sentences);
void plot_close(struct plot *plot);
