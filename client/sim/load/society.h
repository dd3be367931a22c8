// The part of a life that makes beliefs. Its rates are near those of Talk of the Town: each day an
// NPC observes eight others, and starts four conversations.
#pragma once

#include "client/sim/load/life.h"

// Everybody's name, looks, family and friend.
void society_introduce(struct life *life);

// What an NPC may see and say during one activity away from home.
void society_mingle(struct life *life, int npc, const char *place);
