// The envelope round a result or an error.
#pragma once

#include "server/service/call.h"

// Starts a successful answer, and opens `call->result` for the handler.
void reply_begin(struct call *call);

// A reply may be made away from its session, and later take the place of one that has been begun.
void reply_begin_apart(struct call *call, struct pack *out);
void reply_adopt(struct call *call, struct pack *reply);

// Keeps the answer, turns it into the error, or takes it back, as the outcome demands.
// `method` is the name as it was sent.
void reply_end(struct call *call, enum outcome outcome, struct text method);

// `{code, message, field?}`. More keys may be added.
struct pack_map pack_error(struct pack *out, const struct rpc_error *error);

// All of a notification but its one parameter.
void notification_begin(struct pack *out, const char *method);

// More keys may be added to the error.
struct pack_map notification_of_error(struct pack *out, const struct rpc_error *error);
