// Turns the messages that a request's session was sent into the request's JSON answer.
#pragma once

#include "proto/errors.h"
#include "proto/pack.h"
#include "store/base.h"

// It shares nothing, so any thread may add to it. Zero it to start.
struct answers {
    bool is_batch;
    size_t count;
    struct buffer learned, unsubscribed; // JSON that waits for the next answer
    struct buffer output;                // its owner may empty it between turns
    enum rpc_code code;                  // of the request as a whole
};

// Puts the answers in the order of their ids' bytes, after any notifications.
void answers_sort(struct pack *messages);

void answers_add(struct answers *answers, struct text messages);
void answers_close(struct answers *answers);
