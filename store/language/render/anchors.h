// An old deed's date as a memory rebuilds it: from a landmark near it, and not always rightly.
#pragma once

#include "store/language/render/times.h"

// The day on which the NPC would say that it was. It is the same each time.
int64_t anchors_recalled_day(const struct voice *voice, struct moment moment);

// "a few days after the fire", or NULL if nothing that matters more happened near it.
const char *anchors_date(struct voice *voice, struct moment moment);

// "a few days", "about two months".
const char *anchors_gap(struct voice *voice, int64_t days);

// Further from a landmark than this, nobody counts from it.
#define ANCHOR_REACH_DAYS 45
