// What a full name becomes once it has been said: "Ann Lee" is "Ann", but "Town Guard" stays.
#pragma once

#include "store/language/render/voice.h"

// NULL if it has no shorter form that is surely still a name.
const char *short_name_of(struct voice *voice, term_id id, const char *full);
