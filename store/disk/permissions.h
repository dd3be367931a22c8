// A file that holds the database's contents is open to nobody who could not open the database.
#pragma once

#include "store/base/fault.h"

// Makes an empty file that only this user can open, to be filled and then given its permissions.
bool permissions_create_private(const char *path, struct fault *fault);

// Gives `path` the owner, group, mode and access list of `model`, as far as this user may. If it is
// to take the place of the file `replaced`, it also gets no bit of the mode that that one lacks.
bool permissions_copy(const char *model, const char *path, const char *replaced,
                      struct fault *fault);
