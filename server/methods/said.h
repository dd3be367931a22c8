// The `said` of a write in which NPCs speak.
#pragma once

#include "server/service/call.h"

// Opens the list, to which the write then adds its utterances.
void said_begin(struct call *call);

// Refuses an NPC who would speak to itself. `hearer` names the argument beside `npc`.
bool said_check_two(struct call *call, enum arg_name hearer);
