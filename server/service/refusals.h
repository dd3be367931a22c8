// Why the daemon is turning writes away for now, as its probes, metrics and log tell it.
#pragma once

#include "proto/errors.h"

#include <stdint.h>

struct service;

// Where several apply, the first counts.
enum refusal_cause {
    REFUSAL_NONE,
    REFUSAL_DISK_FULL,
    REFUSAL_DISK_FAILING,
    REFUSAL_MEMORY,
    REFUSAL_WORLDS,
    REFUSAL_CAUSE_COUNT,
};

// Times are those of metrics_now. Zero it to start.
struct refusals {
    int64_t new_world_ns; // when a write was last refused for --max-worlds
    enum refusal_cause logged;
    int64_t logged_cause_seen_ns;
};

bool refusals_memory_is_full(const struct service *service);
bool refusals_worlds_are_full(const struct service *service);

enum refusal_cause refusals_cause(const struct service *service);
const char *refusals_cause_name(enum refusal_cause cause);

// Fills in the error that a write gets for that cause, and returns false.
bool refusals_explain(const struct service *service, enum refusal_cause cause,
                      struct rpc_error *error);

// Once a turn. It logs one line when refusals begin or change their cause, and one when they end.
void refusals_log_changes(struct service *service);
