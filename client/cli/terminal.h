// Colour and line width, where there is a terminal.
#pragma once

#include "common/text.h"

#define COLOUR_NAME "\033[1;36m"
#define COLOUR_PROBLEM "\033[1;31m"
#define COLOUR_ASIDE "\033[2m"
#define COLOUR_OFF "\033[0m"

// The colour, or "" if `out` is to have none.
const char *terminal_colour(FILE *out, const char *colour);

// In columns, or 0 if it is no terminal.
size_t terminal_width(FILE *out);
size_t terminal_columns_of(struct text text);

// As text_print_escaped, but on a terminal it breaks long lines between words.
void terminal_print_wrapped(FILE *out, struct text text);
