// Equal rules are one object, however many worlds, nights and broadcasts hold them. Any thread may
// call these.
#pragma once

#include "store/rules/rules.h"

// A new reference to the rules with that spelling, or NULL.
struct rules *shared_rules_find(struct text spelling);

// For rules that were just built, and that nobody holds. Gives a reference to them or their equal.
struct rules *shared_rules_add(struct rules *rules);

// Gives back a reference. True if it was the last, and the caller is to free them.
bool shared_rules_release(struct rules *rules);
