// A caller's embedding of a text, at a byte for each number. Only its direction counts.
#pragma once

#include "common/text.h"

#define VECTOR_MAX_LENGTH 4096

// Fills `bytes` with a signed byte for each number. They must be finite.
struct text vector_quantise(const double *numbers, size_t count, int8_t *bytes);

// The reciprocal of its length, or 0 if it has none.
float vector_scale(struct text vector);

// One that is to be compared with many.
struct vector_probe {
    int16_t numbers[VECTOR_MAX_LENGTH];
    size_t length;
    float scale;
};

void vector_probe_init(struct vector_probe *probe, struct text vector);

// `other` has the probe's length, and `scale` is its vector_scale.
float vector_cosine(const struct vector_probe *probe, const char *other, float scale);
