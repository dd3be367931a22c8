// What `configure` shares with the rules file.
#pragma once

#include "store/base.h"

// Adds the nearest name to the fault's message, if it is about an unknown rule.
void rules_suggest(struct fault *fault);
