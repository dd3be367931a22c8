#pragma once

#include "store/codec/codec.h"
#include "store/world/census.h"
#include "store/world/standings.h"

// To read, each must be empty.
void code_census(struct codec *codec, struct census *census);
void code_standings(struct codec *codec, struct standings **standings);
