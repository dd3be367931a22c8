// An import's later stages: putting the spool's rows in order, and sending them.
#pragma once

#include "client/cli/import/import.h"

// Turns dates into ticks, sorts the rows, and finds every bad one before anything is sent. False
// once the user has been told why.
bool import_plan(struct import *import);

// Streams the planned rows, and waits until they are on disk.
enum exit_status import_send(struct import *import);

// The connection's `on_refusal`, with the import as its context.
void import_on_refusal(const struct hearsay_error *error, void *context);
