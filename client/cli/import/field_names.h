// Which argument the name of a column or a key stands for.
#pragma once

#include "proto/methods.h"

// The argument behind a name such as "task" or "attrs.hair", or NULL. Here and below, a NULL
// `method` stands for any write.
const struct arg_spec *field_spec(const struct method *method, const char *name);

// Whether it is an argument, or "method".
bool field_is_known(const struct method *method, const char *name);

// The argument that a name is a misspelling of, or NULL.
const char *field_nearest(const struct method *method, const char *name);
