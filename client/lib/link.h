// The socket under a connection: whole messages out and in. Internal to the library.
#pragma once

#include "client/lib/hearsay.h"
#include "proto/frame.h"
#include "proto/pack.h"

struct link {
    int socket; // -1 once it has failed
    int timeout_ms;
    struct pack out;
    size_t out_offset;
    char *in;
    size_t in_offset, in_size, in_capacity;
    struct frame_scanner scanner;
};

struct hearsay {
    struct link link;
    struct hearsay_error error;
    void (*on_refusal)(const struct hearsay_error *error, void *context);
    void *context;
    uint64_t last_seq;
    uint32_t last_id;
    struct pack args; // scratch
};

bool link_open(struct link *link, const char *address, int timeout_ms, struct hearsay_error *error);
void link_close(struct link *link);

static inline size_t link_unsent(const struct link *link)
{
    return pack_bytes(&link->out).size - link->out_offset;
}

// Waits until some bytes have gone out or come in. It reads even while it writes, because a
// daemon whose answers are not read stops reading too.
bool link_exchange(struct link *link, struct hearsay_error *error);

// Takes the next message if all of it has come. It lasts until the next exchange.
bool link_take(struct link *link, struct message *message, struct hearsay_error *error);

// Fills in the error and returns false.
__attribute__((format(printf, 3, 4))) bool client_fail(struct hearsay_error *error,
                                                       const char *code, const char *format, ...);

// Appends JSON text to the pack as MessagePack. `what` names it in an error.
bool client_pack_json(struct pack *pack, const char *json, const char *what,
                      struct hearsay_error *error);
