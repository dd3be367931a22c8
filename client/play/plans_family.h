// The computer as the family: it questions each supposed witness, and trusts its notebook.
#pragma once

#include "client/play/computer.h"

// False if it has no more to do in this turn.
bool plans_family(struct computer *computer);
