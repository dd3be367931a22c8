// MessagePack-RPC framing: where a message ends, and what its envelope says.
#pragma once

#include "proto/cursor.h"

// Progress through a message that has only partly arrived. Zero it to start a new one.
struct frame_scanner {
    size_t size;          // bytes checked so far
    uint64_t values_owed; // values that headers have promised and that have not come
    size_t value_count;   // that have
};

enum frame_status {
    FRAME_WHOLE, // the message is the first `scanner->size` bytes
    FRAME_PARTIAL,
    FRAME_INVALID,
    FRAME_TOO_LARGE,
    FRAME_HTTP, // somebody has pointed a browser or curl at this port
};

// `input` starts at the message's first byte. A claimed length over `max_size` is refused as soon
// as its header is seen.
enum frame_status frame_scan(struct frame_scanner *scanner, struct text input, size_t max_size);

enum message_kind {
    MESSAGE_REQUEST,
    MESSAGE_RESPONSE,
    MESSAGE_NOTIFICATION,
};

// The spans are encoded values, except `method`, and point into the frame.
struct message {
    enum message_kind kind;
    struct text id;     // requests and responses: a number, so at most MESSAGE_ID_MAX bytes
    struct text method; // requests and notifications
    struct text error;  // responses
    struct text body;   // the parameters, or the result
};

#define MESSAGE_ID_MAX 9

// False if `frame` does not start as an RPC message does. The body is all the rest of it,
// unchecked.
bool frame_open(struct text frame, struct message *message);

// The method of a message that may have only begun to arrive. Empty if it names none so far.
struct text frame_peek_method(struct text input);
