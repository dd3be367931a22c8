// The connection that hearsay_connect makes: it waits for the daemon, and keeps nothing to resend.
#pragma once

#include "client/lib/link.h"

struct direct {
    struct link link;
    int wait_ms;
    void (*on_refusal)(const struct hearsay_error *error, void *context);
    void *context;
    uint64_t last_id;
};

// NULL on failure.
struct direct *direct_open(const struct hearsay_options *options, struct hearsay_error *error);
void direct_close(struct direct *direct);

bool direct_send(struct direct *direct, const char *method, struct text args, uint64_t seq,
                 struct hearsay_error *error);
bool direct_flush(struct direct *direct, struct hearsay_error *error);
bool direct_call(struct direct *direct, const char *method, struct text args, struct text *result,
                 struct hearsay_error *error);
