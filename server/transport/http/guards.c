#include "server/transport/http/guards.h"

#include "server/transport/http/respond.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <strings.h>

#define HOST_MAX_BYTES 256

// What follows the prefix, in any letter case, or NULL.
static const char *after(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// HOST, HOST:PORT or [HOST]:PORT, without the port and the brackets.
static void take_host(const char *authority, char host[HOST_MAX_BYTES])
{
    bool bracketed = authority[0] == '[';
    int size = (int)strcspn(authority + bracketed, bracketed ? "]" : ":");
    snprintf(host, HOST_MAX_BYTES, "%.*s", size, authority + bracketed);
}

static bool parse_numeric_host(const char *host, struct address *address)
{
    struct sockaddr_in *v4 = (void *)&address->socket;
    struct sockaddr_in6 *v6 = (void *)&address->socket;
    bool is_v6 = strchr(host, ':') != NULL;
    address->socket.ss_family = is_v6 ? AF_INET6 : AF_INET;
    return inet_pton(address->socket.ss_family, host,
                     is_v6 ? (void *)&v6->sin6_addr : (void *)&v4->sin_addr) == 1;
}

// The port may be any, as a tunnel or a container changes it.
static bool is_own_host(const struct http *http, const char *authority)
{
    char host[HOST_MAX_BYTES];
    char own[HOST_MAX_BYTES];
    take_host(authority, host);
    take_host(http->address, own);
    struct address address = {0};
    if (parse_numeric_host(host, &address)) // no site can point a number elsewhere
        return !http->is_local || address_is_local(&address);
    return strcasecmp(host, "localhost") == 0 || strcasecmp(host, own) == 0;
}

// https is that of a proxy in front.
static bool is_same_origin(const char *origin, const char *host)
{
    const char *authority = after(origin, "http://");
    authority = authority ? authority : after(origin, "https://");
    return authority && host && strcasecmp(authority, host) == 0;
}

bool guard_against_other_sites(struct link *link)
{
    const char *host = link_header(link, MHD_HTTP_HEADER_HOST);
    const char *origin = link_header(link, "Origin");
    if (origin && !is_same_origin(origin, host))
        return refuse(link, MHD_HTTP_FORBIDDEN, RPC_UNAUTHORIZED,
                      "the Origin \"%.*s\" is not this daemon's, and other sites may not call it",
                      TEXT_QUOTE(text_of(origin)));
    if (host && !access_needs_token(link->http->access) && !is_own_host(link->http, host))
        return refuse(link, MHD_HTTP_FORBIDDEN, RPC_UNAUTHORIZED,
                      "the Host \"%.*s\" is not this daemon's; call it by its address or by the "
                      "name in --http, or give it a --token-file",
                      TEXT_QUOTE(text_of(host)));
    return true;
}

static const char *bearer_token(const struct link *link)
{
    const char *header = link_header(link, MHD_HTTP_HEADER_AUTHORIZATION);
    const char *token = header ? after(header, "Bearer ") : NULL;
    return token ? token + strspn(token, " ") : NULL;
}

enum role guard_role(const struct link *link)
{
    const char *token = bearer_token(link);
    return access_role_of(link->http->access, text_of(token ? token : ""));
}

bool guard_against_strangers(struct link *link, enum role role)
{
    return role != ROLE_STRANGER ||
           refuse(link, MHD_HTTP_UNAUTHORIZED, RPC_UNAUTHORIZED, "%s",
                  bearer_token(link)
                      ? "that is not one of this daemon's tokens"
                      : "this daemon needs a token; send the header `Authorization: Bearer TOKEN`");
}
