// Converts between MessagePack and jansson's values.
#pragma once

#include "proto/pack.h"

#include <jansson.h>

void pack_json(struct pack *pack, const json_t *value);

// `encoded` must be one whole value. What JSON cannot hold is approximated: bytes that are not
// text become base64, an extension becomes {"ext", "base64"}, a key that is no string or holds a
// NUL becomes its JSON text, and a NaN or an infinity becomes null. The caller owns the result.
json_t *json_from_packed(struct text encoded);

// The text that json_print gives, which unlike jansson's has 0.3 as "0.3". `flags` is 0,
// JSON_COMPACT or JSON_INDENT(2). The caller frees it.
char *json_spell(const json_t *value, size_t flags);
