// The computer as the lover: it changes its looks, listens, frames somebody and shuns witnesses.
#pragma once

#include "client/play/computer.h"

// False if it has no more to do in this turn.
bool plans_lover(struct computer *computer);
