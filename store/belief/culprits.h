// The wrong culprit: overnight, an NPC may come to blame a deed on somebody who looks like its
// doer.
#pragma once

#include "store/belief/fallibility.h"

// Whether another night could change a culprit.
bool culprits_pass(const struct sleep *sleep);
