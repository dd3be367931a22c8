// The grammar of a few words that name a thing: its main noun, its article and its preposition.
#pragma once

#include "store/language/render/names.h"

// The noun that the rest is about: "loaf" in "loaf of bread".
struct lower noun_head(struct voice *voice, const char *words);

// The words of an id, in the order in which they are said: `default:sword_steel` is "steel sword".
struct words noun_words_of_id(struct voice *voice, const char *id, enum name_role role);

// "in the kitchen", "on the bridge", "at the mill".
const char *noun_as_place(struct voice *voice, const char *name);
