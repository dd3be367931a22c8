// The error as version 0.1.0 laid it out, and the calls that fill in a program's own.
#pragma once

#include "client/lib/hearsay.h"

struct short_error {
    char code[32], message[1024], field[128];
    uint64_t seq;
    char method[32];
};

struct short_notice {
    enum hearsay_notice_kind kind;
    uint64_t request;
    const void *value;
    size_t value_size;
    struct short_error error;
};

#pragma GCC visibility push(default)
struct hearsay *short_error_open(const struct hearsay_options *options,
                                 struct short_error *error) __asm__("hearsay_open");
struct hearsay *short_error_connect(const struct hearsay_options *options,
                                    struct short_error *error) __asm__("hearsay_connect");
bool short_error_poll(struct hearsay *connection,
                      struct short_notice *notice) __asm__("hearsay_poll");
#pragma GCC visibility pop
