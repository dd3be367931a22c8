// Reads a typed line word by word, whatever its letter case and punctuation, and writes lists.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define WORD_SIZE 32

// In lower case and without its "'s". False at the end of the line.
bool words_next(const char **line, char word[WORD_SIZE]);

// Takes the first of these phrases, which have bars between them, that starts the line.
bool words_take(const char **line, const char *phrases);

bool words_are_over(const char *line);
bool words_are(const char *line, const char *phrases); // one of them, and nothing more

// The line from its next word on.
const char *words_rest(const char *line);

// What goes before an item of a list: nothing, a comma or "and".
const char *words_joint(int index, int count);
