// Who may do what.
#pragma once

#include "proto/methods.h"
#include "proto/token_file.h"

enum role {
    ROLE_STRANGER, // may only say `hello`
    ROLE_GAME,
    ROLE_ADMIN,
};

// A token that is not set is empty. Each is padded with zeros to its full size.
struct access {
    char game_token[TOKEN_MAX_BYTES + 1];
    char admin_token[TOKEN_MAX_BYTES + 1];
};

static inline bool access_needs_token(const struct access *access)
{
    return access->game_token[0] || access->admin_token[0];
}

// Its time depends on neither token, nor on how much of one was guessed.
enum role access_role_of(const struct access *access, struct text token);

bool access_check(enum role role, const struct method *method, struct rpc_error *error);
