// A query that is answered from a private copy of one mind. If that is large, another thread works
// out the answer.
#pragma once

#include "server/service/call.h"
#include "server/service/offload.h"

// An answer from a smaller copy, or from one that is already disclosed, takes a few milliseconds at
// most.
#define LARGE_COPY_BYTES ((size_t)32 << 10)

struct copy_query;

struct copy_query_type {
    size_t size; // of the handler's own struct, which starts with a `struct copy_query`
    // Answers or refuses. The call's world is the copy's, and it has no arguments and no session.
    enum outcome (*answer)(struct copy_query *query, struct call *call);
    void (*close)(struct copy_query *query); // optional; on the loop, answered or not
    bool needs_lines;
    bool is_conversational; // it discloses the copy to the call's `listener`, and only reads that
};

struct copy_query {
    struct offload offload;
    const struct copy_query_type *type;
    struct mind_copy copy;
    struct buffer listener; // if it is conversational

    // For the other thread.
    struct envelope envelope;
    struct pack reply;
    struct rpc_error error;
    enum outcome outcome;
};

// Whether the mind is large, and other threads are busy with its like.
bool copy_query_must_wait(const struct service *service, const struct entity *npc);

// The zeroed query, or NULL if the call must wait for others like it. The NPC must be visited.
void *copy_query_new(struct call *call, const struct copy_query_type *type,
                     const struct entity *npc);

// Takes the query over, once the handler has filled it in, and gives the handler's outcome.
enum outcome copy_query_answer(struct copy_query *query, struct call *call);
