#pragma once

#include "store/codec/codec.h"
#include "store/world/census.h"
#include "store/world/standings.h"

// To read, each must be empty.
// Writes as empty the editions that are superseded on the `first_day`.
void code_census(struct codec *codec, struct census *census, int64_t first_day);
void code_standings(struct codec *codec, struct standings **standings);
