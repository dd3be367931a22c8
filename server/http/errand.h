// The calls of one HTTP request, from its JSON body to its JSON answer. It knows no sockets.
//
// It has a session of its own, which ends with the request. The whole body is read before the first
// call is made, and each call is answered before the next.
#pragma once

#include "server/http/body.h"
#include "server/service/service.h"

#define ERRAND_BATCH "batch" // in place of a method's name

struct errand {
    struct service *service;
    struct session session;
    char method[96];
    bool is_batch;

    struct buffer input;
    struct body body; // over `input`, once that is whole
    struct pack calls;
    size_t next_call; // an offset into them
    bool is_owed;     // the answer to the last one
    size_t answer_count;
    struct buffer learned, unsubscribed; // JSON that waits for the next answer

    struct buffer output; // its owner may empty it between turns
    enum rpc_code code;   // of the request as a whole
    bool done;
};

void errand_open(struct errand *errand, struct service *service, enum role role,
                 const char *method);
void errand_close(struct errand *errand);

enum errand_stop {
    ERRAND_PAUSED,  // time is up, it is done, or there is `max_output` to send
    ERRAND_WAITING, // the service cannot take the next call yet
    ERRAND_WORKING, // a job has the call, and the session's `on_progress` will say when it is done
};

// Takes one turn. `input` must be whole. `*headway` says whether anything happened.
enum errand_stop errand_run(struct errand *errand, size_t max_output, bool *headway);

// Ends it, before any call has been made, with this for its answer.
void errand_refuse(struct errand *errand, const struct rpc_error *error);

size_t errand_bytes(const struct errand *errand);
