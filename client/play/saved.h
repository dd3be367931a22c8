// A saved game is its seed and what the people typed. The daemon is deterministic, so playing that
// again gives the same game on any daemon, and a file outlives a scratch one.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define SAVED_PROBLEM_SIZE 512

struct saved {
    int64_t seed;
    const char *sides;  // the value of --as
    const char *digest; // of the world as it was left, or NULL if the daemon could not say
    json_t *lines;
    json_t *whole; // owns the others, after a read
};

// It replaces no file but another saved game.
bool saved_write(const struct saved *saved, const char *path, char problem[SAVED_PROBLEM_SIZE]);
bool saved_read(struct saved *saved, const char *path, char problem[SAVED_PROBLEM_SIZE]);
