// Runs the real hearsayd, on a scratch folder and a loopback port of its own choosing.
#pragma once

#include "tests/support/system.h"

#define DAEMON_MAX_FLAGS 12

struct daemon {
    const char *program; // in the build's bin folder; by default hearsayd
    const char *flags[DAEMON_MAX_FLAGS];

    struct path folder, data, log; // made by the first start
    struct path tcp, unix_socket;
    pid_t pid;
};

#define DAEMON_WITH(...) ((struct daemon){.flags = {__VA_ARGS__}})

// Makes the folder, so that a test can put things in it before the first start.
void daemon_prepare(struct daemon *daemon);

// Does not wait for it to be ready.
void daemon_launch(struct daemon *daemon);

// -1 once it is ready, or its exit status if it refuses to start.
int daemon_try_start(struct daemon *daemon);
void daemon_start(struct daemon *daemon);

// With SIGTERM, after which it must exit 0: a sanitizer's finding makes it exit otherwise.
void daemon_stop(struct daemon *daemon);

// With SIGKILL, which must be what ends it.
void daemon_kill(struct daemon *daemon);

bool daemon_logged(const struct daemon *daemon, const char *text);
