// What was done within a strand, as far as it is worth telling.
#pragma once

#include "store/words/strands.h"

// Fills `steps` with strands, the best first.
void steps_of(const struct strands *strands, const struct strand *strand, struct buffer *steps);
