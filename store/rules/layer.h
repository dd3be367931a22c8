// A layer of rules, which is the rules file or a world's overrides: a map from dotted names to
// values.
#pragma once

#include "store/base/buffer.h"
#include "store/base/fault.h"

#include <jansson.h>

// Keys may be nested or dotted, and a null removes a rule.
bool layer_merge(json_t *layer, json_t *changes, struct fault *fault);

// Appends it as JSON, equal if the layers are.
void layer_spell(const json_t *layer, struct buffer *out);

// Turns "a.b" and a value into {"a": {"b": value}}.
json_t *layer_nest(const char *path, json_t *value);

// About what a value takes in memory, as Jansson does not say.
size_t layer_bytes(json_t *value);
