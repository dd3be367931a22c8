#pragma once

#include "server/service/call.h"

// `story` or `brief`, from all that the NPC holds in the call's world, whoever the listener is.
enum outcome tell_whole_mind(struct call *call);
