// The Model Context Protocol's messages, which are JSON-RPC 2.0.
#pragma once

#include "client/cli/mcp/tools.h"

enum jsonrpc_code {
    JSONRPC_PARSE_ERROR = -32700,
    JSONRPC_INVALID_REQUEST = -32600,
    JSONRPC_METHOD_NOT_FOUND = -32601,
    JSONRPC_INVALID_PARAMS = -32602,
    JSONRPC_UNSUPPORTED_VERSION = -32022,
};

// The response to a message or a batch, or NULL if none is due.
json_t *messages_answer(const struct binding *binding, json_t *message);

// The response to a message whose id is not known.
json_t *messages_refuse(enum jsonrpc_code code, const char *reason);
