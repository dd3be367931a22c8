#include "server/transport/http/respond.h"

#include "server/service/log.h"
#include "server/transport/http/json_text.h"

#include <stdarg.h>

unsigned status_of(enum rpc_code code)
{
    static const unsigned statuses[RPC_CODE_COUNT] = {
        [RPC_OK] = 200,           [RPC_BAD_REQUEST] = 400,    [RPC_UNKNOWN_METHOD] = 404,
        [RPC_UNKNOWN_NPC] = 404,  [RPC_NOT_FOUND] = 404,      [RPC_AMBIGUOUS] = 409,
        [RPC_CONFLICT] = 409,     [RPC_TOO_LARGE] = 413,      [RPC_CLOCK_JUMP] = 422,
        [RPC_OVERLOADED] = 503,   [RPC_STALE_TIMELINE] = 409, [RPC_STORAGE_FAILED] = 503,
        [RPC_UNAUTHORIZED] = 403, // one with no valid token gets 401, and never gets this far
    };
    return statuses[code];
}

static bool is_last_reply(const struct link *link)
{
    return !link->trusted || link->deadline_ms || link->http->server->stopping;
}

void respond(struct link *link, unsigned status, const char *type, struct MHD_Response *response)
{
    if (!response) {
        link_hang_up(link);
        return;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
    if (is_last_reply(link))
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    if (MHD_queue_response(link->connection, status, response) != MHD_YES)
        link_hang_up(link);
    MHD_destroy_response(response);
}

static struct MHD_Response *response_from(struct buffer *body)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->size, body->data, MHD_RESPMEM_MUST_COPY);
    buffer_close(body);
    return response;
}

void respond_with(struct link *link, unsigned status, const char *type, struct buffer *body)
{
    respond(link, status, type, response_from(body));
}

static struct MHD_Response *refusal_for(const struct link *link, const struct rpc_error *error)
{
    struct service *service = link->http->server->service;
    if (service)
        service->metrics.errors[error->code]++;
    log_line(LOG_DEBUG, "refused an HTTP request: %s", error->message);
    struct buffer body = {0};
    json_text_add_refusal(&body, error);
    return response_from(&body);
}

bool refuse(struct link *link, unsigned status, enum rpc_code code, const char *format, ...)
{
    struct rpc_error error;
    char message[sizeof error.message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    rpc_fail(&error, code, NULL, "%s", message);
    respond(link, status, JSON_TYPE, refusal_for(link, &error));
    return false;
}

void refuse_verb(struct link *link, const char *path, const char *allowed)
{
    struct rpc_error error;
    rpc_fail(&error, RPC_BAD_REQUEST, NULL, "%.*s takes only %s", TEXT_QUOTE(text_of(path)),
             allowed);
    struct MHD_Response *response = refusal_for(link, &error);
    if (response)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, allowed);
    respond(link, MHD_HTTP_METHOD_NOT_ALLOWED, JSON_TYPE, response);
}
