// An import's first stage. It finds where a file's rows start and which form they have, and checks
// each into the spool.
#pragma once

#include "client/cli/import/import.h"

// False once the user has been told why.
bool import_read(struct import *import);
