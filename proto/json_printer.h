// Prints MessagePack as JSON. It builds no tree, as jansson's would take many times the memory and
// the time of a large answer.
#pragma once

#include "proto/pack.h"

enum json_layout {
    LAYOUT_COMPACT,
    LAYOUT_SPACED, // one line, with a space after each comma and colon
    LAYOUT_INDENTED,
};

// Adds to the bytes of `text`. `encoded` must be one whole value, of a bounded depth. A `bin`
// always becomes base64. All else that JSON cannot hold is approximated as by json_from_packed.
void json_print(struct pack *text, struct text encoded, enum json_layout layout);
