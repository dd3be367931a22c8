#include "client/cli/mcp/messages.h"

#define META_PREFIX "io.modelcontextprotocol/"
#define MAX_BATCH 100

// This one has no `initialize`: each request names it. Nothing here depends on an earlier message,
// so one server speaks both kinds.
#define STATELESS_VERSION "2026-07-28"
static const char *const handshake_versions[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                 "2024-11-05"};

// Each handler gives the response's `result` or `error`, inside an object.
static json_t *success(json_t *result)
{
    return json_pack("{s:o}", "result", result);
}

static json_t *failure(enum jsonrpc_code code, const char *reason, json_t *data)
{
    return json_pack("{s:{s:i, s:o, s:o*}}", "error", "code", code, "message", json_of_text(reason),
                     "data", data);
}

static json_t *failure_naming(enum jsonrpc_code code, const char *sort, const json_t *name)
{
    char reason[160];
    snprintf(reason, sizeof reason, "there is no %s \"%.*s\"", sort,
             TEXT_QUOTE(text_of_json(name)));
    return failure(code, reason, NULL);
}

static json_t *server_info(void)
{
    return json_pack("{s:s, s:s}", "name", "hearsay", "version", HEARSAY_VERSION);
}

static json_t *introduction(const struct binding *binding)
{
    return json_pack("{s:{s:{}}, s:o}", "capabilities", "tools", "instructions",
                     json_sprintf("These tools are the memory of the character \"%.*s\", whom you "
                                  "play. Call `brief` before you answer, `search` for a detail, "
                                  "and `remember` for what should outlast this conversation.",
                                  TEXT_QUOTE(text_of_json(binding->npc))));
}

static json_t *answer_initialize(const struct binding *binding, const json_t *params)
{
    const json_t *wanted = json_object_get(params, "protocolVersion");
    if (!json_is_string(wanted))
        return failure(JSONRPC_INVALID_PARAMS, "`protocolVersion` must be a string", NULL);
    const char *version = handshake_versions[0];
    for (size_t i = 0; i < COUNT_OF(handshake_versions); i++) {
        if (text_is(text_of_json(wanted), handshake_versions[i]))
            version = handshake_versions[i];
    }
    json_t *result = introduction(binding);
    json_object_set_new(result, "protocolVersion", json_string(version));
    json_object_set_new(result, "serverInfo", server_info());
    return success(result);
}

static json_t *answer_discover(const struct binding *binding, const json_t *params)
{
    (void)params;
    json_t *result = introduction(binding);
    json_object_set_new(result, "supportedVersions", json_pack("[s]", STATELESS_VERSION));
    return success(result);
}

static json_t *answer_ping(const struct binding *binding, const json_t *params)
{
    (void)binding;
    (void)params;
    return success(json_object());
}

static json_t *answer_list(const struct binding *binding, const json_t *params)
{
    (void)binding;
    (void)params;
    return success(json_pack("{s:o}", "tools", tools_describe()));
}

static json_t *answer_call(const struct binding *binding, const json_t *params)
{
    const json_t *name = json_object_get(params, "name");
    json_t *arguments = json_object_get(params, "arguments");
    if (!json_is_string(name) ||
        (arguments && !json_is_null(arguments) && !json_is_object(arguments)))
        return failure(JSONRPC_INVALID_PARAMS, "`name` must be a string, and `arguments` an object",
                       NULL);
    json_t *result = tools_call(binding, text_of_json(name), arguments);
    return result ? success(result) : failure_naming(JSONRPC_INVALID_PARAMS, "tool", name);
}

static const struct {
    const char *method;
    json_t *(*answer)(const struct binding *binding, const json_t *params);
    bool is_cacheable;
} handlers[] = {
    {"initialize", answer_initialize},
    {"server/discover", answer_discover, true},
    {"ping", answer_ping},
    {"tools/list", answer_list, true},
    {"tools/call", answer_call},
};

static void add_stateless_fields(json_t *result, bool is_cacheable)
{
    json_object_set_new(result, "resultType", json_string("complete"));
    json_object_set_new(result, "_meta",
                        json_pack("{s:o}", META_PREFIX "serverInfo", server_info()));
    if (is_cacheable)
        json_object_update_new(result,
                               json_pack("{s:i, s:s}", "ttlMs", 0, "cacheScope", "private"));
}

static json_t *answer_request(const struct binding *binding, const json_t *method,
                              const json_t *params)
{
    if (params && !json_is_null(params) && !json_is_object(params))
        return failure(JSONRPC_INVALID_PARAMS, "`params` must be an object", NULL);
    json_t *version =
        json_object_get(json_object_get(params, "_meta"), META_PREFIX "protocolVersion");
    if (version && !text_is(text_of_json(version), STATELESS_VERSION))
        return failure(JSONRPC_UNSUPPORTED_VERSION, "that protocol version is not supported",
                       json_pack("{s:[s], s:s}", "supported", STATELESS_VERSION, "requested",
                                 text_of_json(version).data));
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        if (!text_is(text_of_json(method), handlers[i].method))
            continue;
        json_t *outcome = handlers[i].answer(binding, params);
        json_t *result = json_object_get(outcome, "result");
        if (version && result)
            add_stateless_fields(result, handlers[i].is_cacheable);
        return outcome;
    }
    return failure_naming(JSONRPC_METHOD_NOT_FOUND, "method", method);
}

// Uses up `outcome`.
static json_t *response_to(json_t *id, json_t *outcome)
{
    json_t *response = json_pack("{s:s, s:O?}", "jsonrpc", "2.0", "id", id);
    json_object_update_new(response, outcome);
    return response;
}

json_t *messages_refuse(enum jsonrpc_code code, const char *reason)
{
    return response_to(NULL, failure(code, reason, NULL));
}

static json_t *answer_one(const struct binding *binding, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    const json_t *method = json_object_get(message, "method");
    // To answer a response could start an exchange without end.
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error")))
        return NULL;
    bool has_id = json_is_string(id) || json_is_number(id);
    if (!text_is(text_of_json(json_object_get(message, "jsonrpc")), "2.0") ||
        !json_is_string(method) || (id && !has_id))
        return response_to(has_id ? id : NULL,
                           failure(JSONRPC_INVALID_REQUEST,
                                   "a request is an object with `jsonrpc` \"2.0\", a `method`, and "
                                   "a string or a number as its `id`",
                                   NULL));
    // No notification needs anything done: a request has been answered before its cancellation
    // is read.
    if (!id)
        return NULL;
    return response_to(id, answer_request(binding, method, json_object_get(message, "params")));
}

json_t *messages_answer(const struct binding *binding, json_t *message)
{
    if (json_array_size(message) == 0)
        return answer_one(binding, message);
    if (json_array_size(message) > MAX_BATCH)
        return messages_refuse(JSONRPC_INVALID_REQUEST, "a batch may have 100 messages at most");
    json_t *responses = json_array();
    for (size_t i = 0; i < json_array_size(message); i++) {
        json_t *response = answer_one(binding, json_array_get(message, i));
        if (response)
            json_array_append_new(responses, response);
    }
    if (json_array_size(responses) > 0)
        return responses;
    json_decref(responses);
    return NULL;
}
