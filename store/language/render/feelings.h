// How an NPC stands to somebody, as a clause, or NULL if there is nothing to say.
#pragma once

#include "store/language/render/voice.h"
#include "store/mind/opinion/opinion.h"

// From `relate`: "Marta is my friend". Several must be alike.
const char *feelings_relation(struct voice *voice, struct term_list others);
const char *feelings_tie(struct voice *voice, struct term_list others); // without its feelings
bool feelings_are_alike(const struct voice *voice, term_id one, term_id other);

// From its deeds. NULL if the opinion is too faint to mention.
const char *feelings_verdict(struct voice *voice, term_id other, const struct opinion *opinion);
