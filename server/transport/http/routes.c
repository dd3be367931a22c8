#include "server/transport/http/routes.h"

#include "server/transport/http/exchange.h"
#include "server/transport/http/guards.h"
#include "server/transport/http/inspector.h"
#include "server/transport/http/prometheus.h"
#include "server/transport/http/respond.h"

#define METHODS_PATH "/v1/"

static enum service_state state_of(const struct link *link)
{
    return service_state_of(link->http->server->service);
}

static void respond_with_state(struct link *link, unsigned status)
{
    struct buffer body = {0};
    buffer_print(&body, "{\"state\":\"%s\"", service_state_name(state_of(link)));
    // Only the cause's name, as these pages need no token.
    const struct service *service = link->http->server->service;
    enum refusal_cause cause = service ? refusals_cause(service) : REFUSAL_NONE;
    if (cause != REFUSAL_NONE)
        buffer_print(&body, ",\"cause\":\"%s\"", refusals_cause_name(cause));
    buffer_add(&body, text_of("}\n"));
    respond_with(link, status, JSON_TYPE, &body);
}

// A restart would cure none of the other states, and with a failing disk it would lose writes.
static void get_liveness(struct link *link, const char *path)
{
    (void)path;
    respond_with_state(link, MHD_HTTP_OK);
}

// A daemon that refuses writes must stay within reach, for queries and for what makes room.
static void get_readiness(struct link *link, const char *path)
{
    (void)path;
    bool serves = state_of(link) != SERVICE_RECOVERING && state_of(link) != SERVICE_STOPPING;
    respond_with_state(link, serves ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE);
}

static bool refuse_for_now(struct link *link, const char *reason)
{
    return refuse(link, MHD_HTTP_SERVICE_UNAVAILABLE, RPC_OVERLOADED, "%s", reason);
}

static bool check_recovered(struct link *link)
{
    return state_of(link) != SERVICE_RECOVERING ||
           refuse_for_now(link, "the daemon is still reading its data; send this again later");
}

static void get_metrics(struct link *link, const char *path)
{
    (void)path;
    if (!guard_against_strangers(link, guard_role(link)) || !check_recovered(link))
        return;
    struct buffer body = {0};
    prometheus_print(&body, link->http->server->service);
    respond_with(link, MHD_HTTP_OK, PROMETHEUS_TYPE, &body);
}

typedef void page(struct link *link, const char *path);

// Everything that is fetched with GET. A page needs no token unless it asks for one.
static page *find_page(const char *path)
{
    if (strcmp(path, "/healthz") == 0)
        return get_liveness;
    if (strcmp(path, "/readyz") == 0)
        return get_readiness;
    if (strcmp(path, "/metrics") == 0)
        return get_metrics;
    return inspector_has(path) ? inspector_get : NULL;
}

static bool check_call(struct link *link, const char *method)
{
    if (!link->admitted)
        return refuse_for_now(link, CROWDED_MESSAGE);
    if (state_of(link) == SERVICE_STOPPING)
        return refuse_for_now(link, "the daemon is stopping; send this again later");
    // Ignoring `?world=x` would put a write into the wrong world.
    if (MHD_get_connection_values(link->connection, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0)
        return refuse(link, MHD_HTTP_BAD_REQUEST, RPC_BAD_REQUEST,
                      "arguments go in the body, as JSON, and not after `?`");
    if (strcmp(method, "subscribe") == 0 || strcmp(method, "unsubscribe") == 0)
        return refuse(link, MHD_HTTP_BAD_REQUEST, RPC_BAD_REQUEST,
                      "a subscription over HTTP ends with its request; put `%s` in a /v1/batch "
                      "with the writes, or use the socket",
                      method);
    return check_recovered(link);
}

void route(struct link *link, const char *verb, const char *path)
{
    if (!guard_against_other_sites(link))
        return;
    enum role role = guard_role(link);
    link->trusted |= role != ROLE_STRANGER;
    page *get = find_page(path);
    if (get) {
        if (strcmp(verb, MHD_HTTP_METHOD_GET) == 0 || strcmp(verb, MHD_HTTP_METHOD_HEAD) == 0)
            get(link, path);
        else
            refuse_verb(link, path, "GET, HEAD");
    } else if (strncmp(path, METHODS_PATH, strlen(METHODS_PATH)) == 0) {
        const char *method = path + strlen(METHODS_PATH);
        if (strcmp(verb, MHD_HTTP_METHOD_POST) != 0)
            refuse_verb(link, path, "POST");
        else if (guard_against_strangers(link, role) && check_call(link, method))
            exchange_begin(link, method, role);
    } else {
        refuse(link, MHD_HTTP_NOT_FOUND, RPC_NOT_FOUND,
               "there is nothing at %.*s; try POST /v1/METHOD or /v1/batch, or GET /healthz, "
               "/readyz or /metrics; the inspector is at /",
               TEXT_QUOTE(text_of(path)));
    }
}
