// Minds at the default limits, in proportion to the trial's NPCs. Each function adds to `feed->out`
// the notifications that make one.
#pragma once

#include "tests/bench/bench.h"

// It reaches the caps on episodes, pins, facets, relations, residues, sightings, storings,
// activities, lies, shared deeds and attributes, and its texts are short.
void add_full_mind(const struct trial *trial, struct peer *feed, const char *npc);

// It has so many deeds, each with a text of its own that is as long as the rules allow.
#define LONG_TEXT_BYTES 4096
void add_long_texts(struct peer *feed, const char *npc, int deeds);

// It has heard so many lines of twenty words, each with a vector of 384 numbers.
void add_lines(struct peer *feed, const char *npc, int lines);
