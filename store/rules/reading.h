// Fills in new rules from their two layers, or from their lender.
#pragma once

#include "store/rules/rules.h"

// With `full`, it nests every rule in that. Without, it puts the overrides in their usual spelling.
bool rules_read(struct rules *rules, json_t *full, struct fault *fault);

// Frees those that are their own, also after a failure.
void rules_close_tables(struct rules *rules);
