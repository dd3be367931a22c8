// The part of a night that rolls no dice. Done once after many nights, it has the same effect.
#pragma once

#include "store/mind/belief/fallibility.h"

// Drops old whereabouts, topics and residues, unlists the day's surplus evidence, and meets a
// cap that has been lowered.
void tidying_pass(const struct night_pass *night);
