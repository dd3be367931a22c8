// What the tests of the real daemon share.
#pragma once

#include "tests/expect/expect.h"
#include "tests/support/daemon.h"
#include "tests/support/scenario.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#define MIB ((int64_t)1 << 20)

// A sanitizer keeps freed memory and shadows the rest, so resident size then says nothing.
#ifdef SANITIZED
#define MEMORY_IS_MEASURABLE false
#else
#define MEMORY_IS_MEASURABLE (!getenv("SANITIZED_DAEMONS"))
#endif

// Starts the daemon and connects to it; and closes that connection and stops it.
struct peer *open_daemon(struct daemon *daemon);
void close_daemon(struct daemon *daemon, struct peer *peer);

// kill -9, a restart, and a new connection in place of `peer`.
struct peer *crash_daemon(struct daemon *daemon, struct peer *peer);

// The same, with the backup of that name in place of the database.
struct peer *restore_daemon(struct daemon *daemon, struct peer *peer, const char *backup);

// Makes it hearsayd-faulty, whose disk is then "full" or "slow" while that switch is on.
void use_faulty_disk(struct daemon *daemon);
void set_disk(const struct daemon *daemon, const char *condition, bool on);

void expect_peak_memory_below(const struct daemon *daemon, int64_t bytes);

// Sends `bytes` over and over until the daemon stops taking them. Returns how many it took.
int64_t send_until_pushed_back(int socket, struct text bytes, int64_t most);

// Polls for something that must happen soon. Only a hang would use up its patience.
#define eventually(condition)                                                                      \
    for (double began = now_seconds(); !(condition); sleep_ms(10))                                 \
    REQUIRE(now_seconds() - began < 90)

// Runs a program to its end, and gives its exit status and all that it printed.
struct finished {
    int status;
    const char *output;
};
struct finished run_program(const char *const *argv);
