// HTTP, as the loop sees it: libmicrohttpd, with no thread of its own.
//
//   http.c      drives libmicrohttpd             routes.c  decides what a request is for
//   link.c      one connection and its end       guards.c  Origin, Host and the token
//   exchange.c  one POST: upload, turns, reply   http_calls.c its calls, and their answers as JSON
//   body.c      JSON in, and answers.c JSON out  conversions.c the same on another thread
//
// All but http_open do nothing with NULL, which stands for --http off.
#pragma once

#include "server/transport/server.h"

struct http {
    struct server *server;
    const struct access *access;
    const char *address; // as --http gave it
    bool is_local;       // only this machine can reach it

    struct listeners listeners;
    struct MHD_Daemon *daemon;
    uv_poll_t events; // of its epoll set
    bool due;         // it has something to do

    TAILQ_HEAD(link_list, link) links;
    size_t exchange_count;
};

// Sets `server->http`, and starts listening. It logs why if it cannot.
bool http_open(struct server *server, const char *address, const struct address_list *addresses,
               const struct access *access);

// Does the reading and writing that is due. True if there may be more to do at once.
bool http_drive(struct http *http);

void http_enforce_deadlines(struct http *http);

// Gives the calls that have begun to arrive a short while to finish. Probes go on until the close.
void http_wind_down(struct http *http);

static inline bool http_has_calls(const struct http *http)
{
    return http && http->exchange_count > 0;
}

// The loop must run once more before it is freed.
void http_close(struct http *http);
