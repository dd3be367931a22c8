// One POST to /v1/: its upload, its turns on the loop, and its reply.
//
// Nothing queues without bound. The connection is not read while the calls are being made, and a
// batch goes no further while much of its answer is unsent.
#pragma once

#include "server/transport/http/link.h"

// Sets `link->exchange`, unless it refuses the request for its size.
void exchange_begin(struct link *link, const char *method, enum role role);

void exchange_upload(struct exchange *exchange, struct text piece);

// Once the body is whole: replies, or suspends the link until there is a reply.
void exchange_proceed(struct exchange *exchange);

// The reply has been sent, or the connection has gone.
void exchange_end(struct exchange *exchange);
