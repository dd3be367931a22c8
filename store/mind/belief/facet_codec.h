// One facet, with its rivals and evidence.
#pragma once

#include "store/codec/codec.h"
#include "store/mind/belief/facet.h"

// The values of an attribute are labels, and those of a deed's culprit are ids. When reading, the
// facet must come from facet_init.
void code_facet(struct codec *codec, struct facet *facet, enum term_kind value_kind);
