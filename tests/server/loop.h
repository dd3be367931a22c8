// A game loop on libhearsay, for tests.
#pragma once

#include "client/lib/hearsay.h"
#include "tests/server/harness.h"

struct loop {
    struct hearsay *connection;
    json_t *notices; // each as {kind, request, value, code, method, seq}
};

struct loop loop_open(struct hearsay_options options);

// One tick's polls.
void loop_tick(struct loop *loop);

// Ticks until a notice fits the pattern, and takes that one out.
json_t *loop_await(struct loop *loop, const json_t *pattern);
#define await(loop, ...) loop_await(loop, parse(__VA_ARGS__))

size_t loop_count(const struct loop *loop, const char *kind);

// The notice that a request ends in.
json_t *loop_request(struct loop *loop, const char *method, const json_t *args);
#define request(loop, method, ...) loop_request(loop, method, parse(__VA_ARGS__))

// A deed that depends on its number, and that changes the digest if it is doubled or lost.
bool send_deed(struct hearsay *connection, int number);
void send_deeds(struct loop *loop, int from, int to);

// The digest of a new world that is sent the deeds below `count`, undisturbed.
const char *digest_of_deeds(const struct daemon *daemon, int count);
const char *loop_digest(struct loop *loop);
