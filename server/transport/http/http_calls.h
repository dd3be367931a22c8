// The calls of one HTTP request, from its JSON body to its JSON answer. It knows no sockets.
//
// It has a session of its own, which ends with the request. The whole body is read before the first
// call is made, and each call is answered before the next, except that erasures go together.
#pragma once

#include "server/service/service.h"
#include "server/transport/http/body.h"
#include "server/transport/http/conversions.h"

#define HTTP_CALLS_BATCH "batch" // in place of a method's name

struct http_calls {
    struct service *service;
    struct session session;
    char method[HTTP_METHOD_SIZE];
    bool is_batch;

    struct buffer input;
    struct body body; // over `input`, once that is whole
    struct pack calls;
    size_t next_call; // an offset into them
    uint16_t owed;    // answers, to the last calls
    struct answers answers;
    bool done;

    struct offload *conversion; // of the body or of an answer, which it holds meanwhile
    size_t converted_bytes;
};

void http_calls_open(struct http_calls *calls, struct service *service, enum role role,
                     const char *method);
void http_calls_close(struct http_calls *calls);

enum http_calls_stop {
    HTTP_CALLS_PAUSED,  // time is up, it is done, or there is `max_output` to send
    HTTP_CALLS_WAITING, // the service cannot take the next call yet, or a thread is not done
    HTTP_CALLS_WORKING, // a job has the call, and the session's `on_progress` will say when it is
                        // done
};

// Takes one turn. `input` must be whole. `*headway` says whether anything happened.
enum http_calls_stop http_calls_run(struct http_calls *calls, size_t max_output, bool *headway);

// Ends it, before any call has been made, with this for its answer.
void http_calls_refuse(struct http_calls *calls, const struct rpc_error *error);

size_t http_calls_bytes(const struct http_calls *calls);
