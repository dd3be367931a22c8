// Criterion assertions about JSON answers.
#pragma once

#include "tests/support/peer.h"

#include <criterion/criterion.h>

// A map in the pattern names only the keys that matter, and gives '<absent>' for one that must
// be left out; null fits only null. Lists must have the same length. Numbers may differ by 1e-6.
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

// A tally is a map from keys to counts.
void tally_add(json_t *tally, const char *key);
int64_t tallied(const json_t *tally, const char *key);

double number_at(const json_t *value, const char *path);

// That `hits` of `trials` is within four standard deviations of the chance.
void expect_rate_of(int64_t hits, int64_t trials, double chance, int line);
#define expect_rate(hits, trials, chance) expect_rate_of(hits, trials, chance, __LINE__)

void expect_near_to(double actual, double expected, double tolerance, int line);
#define expect_near(actual, expected, tolerance)                                                   \
    expect_near_to(actual, expected, tolerance, __LINE__)
