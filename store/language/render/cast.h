// Who has been named in a paragraph, so that a full name is said once and then shortened.
//
// A sentence is built from the inside out, and many are built that are never said. So names stay
// whole until a sentence is finished, and are then found again by their spelling.
#pragma once

#include "store/language/render/voice.h"

// Notes a name that may turn up in a sentence. A thing's is noted so that it is left whole.
void cast_note(struct voice *voice, term_id id, const char *name, bool is_person);

// Starts a paragraph, in which nobody has been named.
void cast_forget(struct voice *voice);

// The next sentence of the paragraph, with the name or pronoun that each mention needs.
const char *cast_resolve(struct voice *voice, const char *clause);
