// The JSON of HTTP's answers.
#pragma once

#include "proto/cursor.h"
#include "proto/errors.h"
#include "store/base.h"

// `encoded` must be one whole value from the service.
void json_text_add(struct buffer *out, struct text encoded);

// The whole body of a refusal: {"error": {...}}.
void json_text_add_refusal(struct buffer *out, const struct rpc_error *error);
