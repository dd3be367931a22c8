// Prints MessagePack as JSON. It builds no tree, as jansson's would take many times the memory and
// the time of a large answer.
#pragma once

#include "proto/cursor.h"
#include "proto/errors.h"
#include "store/base.h"

// `encoded` must be one whole value from the service. A `bin` always becomes base64. All else that
// JSON cannot hold is approximated as by json_from_packed.
void json_text_add(struct buffer *out, struct text encoded);

// The whole body of a refusal: {"error": {...}}.
void json_text_add_refusal(struct buffer *out, const struct rpc_error *error);
