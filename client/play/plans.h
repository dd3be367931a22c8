// How the computer plays each side.
#pragma once

#include "client/play/computer.h"

// The next command, which lasts until another is asked for.
const char *plans_next_line(struct computer *computer);
