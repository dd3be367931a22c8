#include "server/service/access.h"

static bool matches(const char secret[TOKEN_MAX_BYTES + 1], struct text guess)
{
    // Volatile, so that the compiler cannot stop at the first difference.
    volatile unsigned difference = guess.size == 0 || guess.size > TOKEN_MAX_BYTES ||
                                   memchr(guess.data, '\0', guess.size) != NULL;
    for (size_t i = 0; i < TOKEN_MAX_BYTES; i++)
        difference |= (unsigned char)(secret[i] ^ (i < guess.size ? guess.data[i] : 0));
    return difference == 0;
}

enum role access_role_of(const struct access *access, struct text token)
{
    bool is_admin = matches(access->admin_token, token);
    bool is_game = matches(access->game_token, token);
    if (is_admin || !access_needs_token(access) || (is_game && !access->admin_token[0]))
        return ROLE_ADMIN;
    return is_game ? ROLE_GAME : ROLE_STRANGER;
}

bool access_check(enum role role, const struct method *method, struct rpc_error *error)
{
    if (role == ROLE_STRANGER && !(method->flags & METHOD_OPEN))
        return rpc_fail(error, RPC_UNAUTHORIZED, NULL,
                        "this daemon needs a token; call `hello` with `token` first");
    if (role != ROLE_ADMIN && (method->flags & METHOD_ADMIN))
        return rpc_fail(error, RPC_UNAUTHORIZED, NULL,
                        "`%s` needs the admin token, and this connection gave the game token",
                        method->name);
    return true;
}
