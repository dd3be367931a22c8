#include "proto/address.h"

#include <stdlib.h>

#define UNIX_PREFIX "unix:"

static bool resolve_unix(const char *path, struct address *address, struct rpc_error *error)
{
    struct sockaddr_un socket = {.sun_family = AF_UNIX};
    size_t size = strlen(path);
    if (size == 0 || size >= sizeof socket.sun_path)
        return rpc_fail(error, RPC_BAD_REQUEST, NULL,
                        "a Unix socket's path must have 1 to %zu bytes, but \"%s\" has %zu",
                        sizeof socket.sun_path - 1, path, size);
    memcpy(socket.sun_path, path, size + 1);
    memcpy(&address->socket, &socket, sizeof socket);
    address->size = sizeof socket;
    return true;
}

static bool is_port(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 5 && text[digits] == '\0' && strtol(text, NULL, 10) <= 65535;
}

static bool is_listed(const struct address *results, size_t count, const struct addrinfo *found)
{
    for (size_t i = 0; i < count; i++) {
        if (results[i].size == (socklen_t)found->ai_addrlen &&
            memcmp(&results[i].socket, found->ai_addr, found->ai_addrlen) == 0)
            return true;
    }
    return false;
}

size_t address_resolve(const char *text, struct address results[ADDRESS_MAX_RESULTS],
                       struct rpc_error *error)
{
    if (strncmp(text, UNIX_PREFIX, strlen(UNIX_PREFIX)) == 0)
        return resolve_unix(text + strlen(UNIX_PREFIX), results, error);

    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || !is_port(colon + 1))
        return rpc_fail(error, RPC_BAD_REQUEST, NULL,
                        "\"%s\" is not an address; write HOST:PORT, such as " ADDRESS_DEFAULT
                        ", or unix:PATH",
                        text);
    int bracketed = text[0] == '[' && colon[-1] == ']';
    char host[256];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text) - 2 * bracketed, text + bracketed);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *list;
    int status = getaddrinfo(host, colon + 1, &hints, &list);
    if (status != 0)
        return rpc_fail(error, RPC_BAD_REQUEST, NULL, "cannot find the host \"%s\": %s", host,
                        gai_strerror(status));
    size_t count = 0;
    for (struct addrinfo *found = list; found && count < ADDRESS_MAX_RESULTS;
         found = found->ai_next) {
        if (is_listed(results, count, found))
            continue;
        memcpy(&results[count].socket, found->ai_addr, found->ai_addrlen);
        results[count++].size = (socklen_t)found->ai_addrlen;
    }
    freeaddrinfo(list);
    return count;
}

bool address_is_local(const struct address *address)
{
    const void *socket = &address->socket;
    if (address->socket.ss_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)socket)->sin_addr.s_addr) >> 24 == 127;
    if (address->socket.ss_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)socket)->sin6_addr);
    return address->socket.ss_family == AF_UNIX;
}

void address_spell(const struct address *address, char *text, size_t size)
{
    const void *socket = &address->socket;
    if (address->socket.ss_family == AF_UNIX) {
        snprintf(text, size, UNIX_PREFIX "%s", ((const struct sockaddr_un *)socket)->sun_path);
        return;
    }
    char host[INET6_ADDRSTRLEN] = "?";
    char port[8] = "?";
    getnameinfo(socket, address->size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, size, address->socket.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}
