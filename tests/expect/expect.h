// Criterion assertions about JSON answers.
#pragma once

#include "tests/support/peer.h"

#include <criterion/criterion.h>

// A map in the pattern names only the keys that matter, and null also fits a key that is left
// out. Lists must have the same length. Numbers may differ by 1e-6.
bool json_fits(const json_t *value, const json_t *pattern);

void expect_fit(const json_t *value, const json_t *pattern, int line);
#define expect(value, ...) expect_fit(value, parse(__VA_ARGS__), __LINE__)

// `field` may be NULL for any. The message must hold `words`.
void expect_refusal(const json_t *answer, const char *code, const char *field, const char *words,
                    int line);
#define expect_error(answer, code, field, words)                                                   \
    expect_refusal(answer, code, field, words, __LINE__)

void expect_same_text(const char *actual, const char *expected, int line);
#define expect_text(actual, expected) expect_same_text(actual, expected, __LINE__)

void expect_words(const char *text, const char *words, int line);
#define expect_within(text, words) expect_words(text, words, __LINE__)

// The `task` of each episode in an answer, as "Eat Eat/Cook Sleep".
const char *tasks_of(const json_t *answer);
