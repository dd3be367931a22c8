// The daemon's flags. Each is also an environment variable: --max-memory is HEARSAY_MAX_MEMORY.
#pragma once

#include "server/transport/listener.h"

#include <stdbool.h>
#include <stddef.h>

#define OPTIONS_DEFAULT_HTTP "127.0.0.1:7434"

struct options {
    const char *data;
    const char *listen[LISTEN_MAX_NAMES];
    size_t listen_count;
    const char *http; // NULL for none
    const char *rules;
    const char *token_file, *admin_token_file;
    bool allow_remote_without_token;
    size_t max_memory; // 0: three quarters of what the machine or container has
    size_t max_message, max_import, max_connections, max_worlds, checkpoint_after;
    unsigned log_level, log_format; // the enums of log.h
    char listen_variable[4096];     // a copy of HEARSAY_LISTEN, split at its commas
};

enum options_outcome {
    OPTIONS_RUN,
    OPTIONS_PROBE, // --health: the options describe a daemon that is running already
    OPTIONS_CHECK, // --check
    OPTIONS_DONE,  // --help or --version has been answered
    OPTIONS_BAD,   // and the user has been told why
};

enum options_outcome options_parse(struct options *options, int argc, char **argv);
