// The false description that the lover keeps to.
#pragma once

#include "client/play/player.h"

#define FEATURES_A_TALE 3

// Makes it what the lover knows of this person's face, where that is not like the lover's own.
void story_frame(struct player *lover, int scapegoat);

// The part of it to tell next, which is blank if there is no story.
struct face story_next(const struct player *lover);

// Somebody here who has not been spoken to lately, and is no heir or known witness. Or NONE.
int story_hearer(const struct player *lover);

// After a telling. What was told is part of the story from then on.
void story_add(struct player *lover, const struct face *told);
