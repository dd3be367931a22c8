// Token files, which the daemon and its clients read in the same way.
#pragma once

#include "proto/errors.h"

#define TOKEN_MAX_BYTES 512

// Gives the file's one line, without the white space round it. No error quotes the file.
bool token_file_read(const char *path, char token[TOKEN_MAX_BYTES + 1], struct rpc_error *error);
