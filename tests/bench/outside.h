// The real data that is kept beside the checkout.
#pragma once

#include <jansson.h>

// The values in a file of gzipped JSON lines, which last until the program ends. NULL if the file
// is missing, which it says.
json_t *outside_read(const char *name);
