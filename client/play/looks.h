// Faces in words, both ways. A description is a face that has NONE for what it leaves out.
#pragma once

#include "client/sim/town/town.h"

#define LOOKS_PROBLEM_SIZE 256

struct face looks_blank(void);
int looks_count(const struct face *description);

// "short red hair, green eyes and no glasses"
void looks_put(FILE *out, const struct face *description);
void looks_put_one(FILE *out, int feature, int value);

// False if it holds no feature, or a word that does not belong.
bool looks_read(const char *line, struct face *description, char problem[LOOKS_PROBLEM_SIZE]);

// Each part of a face, with the words for it.
void looks_put_vocabulary(FILE *out);
const char *looks_noun(int feature);
