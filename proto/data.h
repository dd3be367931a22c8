// Bytes that did not come as an argument of their own.
#pragma once

#include "common/text.h"

// Whether they are one whole value that could have been given as `data`.
bool data_is_value(struct text bytes);
