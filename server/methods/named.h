// Whom a question names, for the memory of being asked.
#pragma once

#include "store/language.h"

// The last whose id or display name, or a word of that, is in the text. It is somebody or something
// in the voice's own small world, and neither the NPC nor its listener. 0 if there is none.
term_id last_named(const struct voice *voice, struct text text);

// Whether it has "I", "me" or the like.
bool names_its_speaker(struct text text);
