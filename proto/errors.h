// The protocol's error codes, and an error on its way to a client.
#pragma once

#include "common/text.h"

#define RPC_CODES(X)                                                                               \
    X(BAD_REQUEST, "bad_request", "An argument is missing, unknown, mistyped or out of range.")    \
    X(UNKNOWN_METHOD, "unknown_method", "There is no such method.")                                \
    X(UNKNOWN_NPC, "unknown_npc", "The world has never met that id.")                              \
    X(NOT_FOUND, "not_found", "The NPC does not remember that.")                                   \
    X(AMBIGUOUS, "ambiguous", "A display name fits several NPCs. The message lists their ids.")    \
    X(CONFLICT, "conflict", "The write contradicts what the world holds.")                         \
    X(TOO_LARGE, "too_large", "A limit is exceeded. The message names it.")                        \
    X(CLOCK_JUMP, "clock_jump", "A time is further ahead of the clock than the rules allow.")      \
    X(STALE_TIMELINE, "stale_timeline", "The sender is not on the world's current timeline.")      \
    X(UNAUTHORIZED, "unauthorized", "A token is missing, wrong, or not the admin token.")          \
    X(OVERLOADED, "overloaded", "A cap on memory, worlds or connections is reached. Retry later.") \
    X(STORAGE_FAILED, "storage_failed",                                                            \
      "The disk is full or failing, or the world is damaged. Retry later.")

enum rpc_code {
    RPC_OK,
#define X(symbol, name, meaning) RPC_##symbol,
    RPC_CODES(X)
#undef X
    RPC_CODE_COUNT
};

struct rpc_error {
    enum rpc_code code;
    char field[128]; // the argument at fault, or empty
    char message[1024];
    char text[256]; // what an NPC would say in refusing a question, or empty
};

const char *rpc_code_name(enum rpc_code code);

// Fills in the error and returns false, so that a check can end in `return rpc_fail(...)`.
HINTS(cold, noinline)
LIKE_PRINTF(4, 5)
bool rpc_fail(struct rpc_error *error, enum rpc_code code, const char *field, const char *format,
              ...);

// Adds to the message, as far as there is room.
HINTS(cold, noinline)
LIKE_PRINTF(2, 3) void rpc_explain(struct rpc_error *error, const char *format, ...);
