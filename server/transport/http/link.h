// One HTTP connection: its place under the cap, its deadline and its end.
#pragma once

#include "server/transport/http/http.h"

#include <microhttpd.h>

struct link {
    struct http *http;
    TAILQ_ENTRY(link) in_http;
    struct MHD_Connection *connection; // NULL while it lingers
    int socket;
    struct exchange *exchange; // of the request under way, if that calls methods

    uint64_t opened_ms, deadline_ms; // 0 for no deadline
    bool admitted;                   // within the cap
    bool trusted;                    // a request of its has had a token, or needed none
    bool suspended, closing;
    bool body_unread;
    bool input_ended; // the client has closed its side
    uv_poll_t watch, linger;
    unsigned handle_count; // of those two; the link is freed with the last
};

struct link *link_open(struct http *http, struct MHD_Connection *connection);

// libmicrohttpd has done with it.
void link_closed(struct link *link);

// Of the request under way. NULL or 0 if it has none.
const char *link_header(const struct link *link, const char *name);
uint64_t link_body_size(const struct link *link);

// Suspend only from one of libmicrohttpd's callbacks.
void link_suspend(struct link *link);
void link_resume(struct link *link);

// An earlier one stands.
void link_set_deadline(struct link *link, uint64_t delay_ms);

// The reply is going out ahead of the request's body, which will be thrown away as it comes.
void link_leave_body_unread(struct link *link);

// Ends it if it is overdue, or if its client has gone.
void link_check(struct link *link);

// Its exchange lasts until libmicrohttpd next runs.
void link_hang_up(struct link *link);
