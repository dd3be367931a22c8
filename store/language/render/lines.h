// Sentences that compete for room.
#pragma once

#include "store/language/render/voice.h"

struct line {
    const char *clause; // for voice_finish
    double score;       // of the same order as an episode's importance
    size_t number;      // in the order in which they were added
};

void lines_add(struct buffer *lines, const char *clause, double score);

// The best first.
void lines_sort(struct buffer *lines);

// Adds the first few to a paragraph.
void lines_put(struct voice *voice, const struct buffer *lines, size_t most, struct buffer *out);
