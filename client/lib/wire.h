// The messages and errors that both kinds of connection write and read.
#pragma once

#include "client/lib/hearsay.h"
#include "proto/frame.h"
#include "proto/pack.h"

#include <jansson.h>

#define CLIENT_NAME_SIZE 48

// Fills in the error and returns false.
LIKE_PRINTF(3, 4)
bool client_fail(struct hearsay_error *error, const char *code, const char *format, ...);

// A name that an earlier run had used would get this run's events skipped as duplicates.
bool client_make_name(char name[CLIENT_NAME_SIZE], struct hearsay_error *error);

// What comes before a message's method. An id of 0 makes it a notification.
void wire_pack_head(struct pack *out, uint64_t id);

// The rest of the message. `args` is one whole map, and gains `seq` unless that is 0.
void wire_pack_call(struct pack *out, const char *method, struct text args, uint64_t seq);

// The arguments of a `hello`. `receipt` may be empty.
struct pack_map wire_pack_greeting(struct pack *out, const struct hearsay_options *options,
                                   const char *client, const char *receipt);

// A notification's one argument.
struct text wire_argument(const struct message *message);

bool wire_is_nil(struct text value);     // or absent
uint64_t wire_number(struct text value); // 0 if it is none

// An argument as the daemon reads an id, for which 7 and "7" are the same. NULL if it is left out.
json_t *wire_id(struct text args, const char *key);

// Whether the argument `world` is that one, where NULL is the default.
bool wire_names_world(struct text args, const char *world);

// As much of a string as fits. Any other value, or none, is empty.
void wire_copy_field(struct text map, const char *key, char *target, size_t size);

void wire_read_error(struct text map, struct hearsay_error *error);
void wire_pack_error(struct pack *out, const struct hearsay_error *error);
