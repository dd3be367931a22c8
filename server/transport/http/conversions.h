// A large body's way from JSON, and a large answer's way to it, as work for another thread.
#pragma once

#include "server/service/offload.h"
#include "server/transport/http/answers.h"

#define HTTP_METHOD_SIZE 96

struct body_parsing {
    struct offload offload;
    char method[HTTP_METHOD_SIZE];
    bool is_batch;
    struct buffer input;

    bool is_sound;
    struct pack calls;
    struct rpc_error error;
};

struct answer_printing {
    struct offload offload;
    struct pack messages;
    struct answers answers;
};

// Each takes what its pointers hold, and leaves that empty.
struct body_parsing *body_parsing_new(const char *method, bool is_batch, struct buffer *input);
struct answer_printing *answer_printing_new(struct pack *messages, struct answers *answers);
