// What `hearsay help` prints: the commands, and each method from the method table.
#pragma once

#include "proto/methods.h"

#include <stdio.h>

void help_print_usage(FILE *out);
void help_print_methods(FILE *out);
void help_print_method(FILE *out, const struct method *method);
