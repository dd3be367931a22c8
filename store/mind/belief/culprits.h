// The wrong culprit: overnight, an NPC may come to blame a deed on somebody who looks like its
// doer.
#pragma once

#include "store/mind/belief/fallibility.h"

// Whether another night could change a culprit.
bool culprits_pass(const struct night_pass *night);
