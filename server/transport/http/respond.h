// Replies: their status, and the headers that they all have.
#pragma once

#include "server/transport/http/link.h"

#define JSON_TYPE "application/json"

// Takes the response, which may be NULL if it could not be made.
void respond(struct link *link, unsigned status, const char *type, struct MHD_Response *response);

// Empties `body`.
void respond_with(struct link *link, unsigned status, const char *type, struct buffer *body);

// A refusal that does not reach the service. It returns false, as rpc_fail does.
__attribute__((format(printf, 4, 5))) bool refuse(struct link *link, unsigned status,
                                                  enum rpc_code code, const char *format, ...);

// `allowed` is for the header Allow.
void refuse_verb(struct link *link, const char *path, const char *allowed);

// The status for an answer of the service.
unsigned status_of(enum rpc_code code);
