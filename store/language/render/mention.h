// What to call somebody who has been named already: a pronoun, or else a shorter name.
#pragma once

#include "store/language/render/names.h"

// From the attribute `pronouns`, `gender` or `sex`, as the NPC believes it to be.
enum gender mention_gender(struct voice *voice, term_id id);

// The NPC's. Without any of those, it is what its own tasks call it: "brushing his teeth".
enum gender mention_own_gender(struct voice *voice);

// The words for NPC_I, NPC_ME or NPC_MY.
const char *mention_npc(struct voice *voice, char mark, bool in_this_sentence);

const char *mention_oneself(struct voice *voice);

// The same, of anybody: "himself".
const char *mention_reflexive(struct voice *voice, term_id id);
