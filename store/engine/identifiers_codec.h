// An erasure as it waits on disk for the purge: the id, then a byte that no UTF-8 has, and the
// other identifiers. The id may also stand alone.
#pragma once

#include "store/mind/erasure/identifiers.h"

void identifiers_put(struct identifiers *identifiers, struct buffer *out);

// Of damaged bytes it keeps only the id, as they must not hold up every other erasure.
struct identifiers *identifiers_load(struct text bytes);
