// All that the library asks of POSIX or of Windows. A `cause` is the system's number for an error.
#pragma once

#include "proto/address.h"

#ifdef _WIN32
#define PLATFORM_TIMED_OUT WSAETIMEDOUT
typedef volatile long platform_counter;
#else
#include <errno.h>
#include <stdatomic.h>
#define PLATFORM_TIMED_OUT ETIMEDOUT
typedef atomic_long platform_counter;
#endif

struct cause_words {
    char text[256];
};

// Why the last of these calls that failed on this thread did so.
int platform_last_cause(void);
bool platform_is_passing(int cause);
const char *platform_describe(int cause, struct cause_words *words);

int64_t platform_now_ms(void);
void platform_sleep(int ms);
bool platform_random(void *bytes, size_t size);

// Gives the new count. Any thread may call it.
long platform_add(platform_counter *counter, long amount);

struct platform_job {
    void (*run)(struct platform_job *job);
};

// Nobody waits for the thread to end.
bool platform_start_thread(struct platform_job *job);

// ---- Sockets, none of which blocks. Windows' handles have 32 significant bits. ----

// Comes before any socket or look-up.
void platform_start_network(void);

// A socket that has begun to connect, or -1 and a cause.
int platform_connect(const struct address *address, int *cause);

// Once the socket is no longer silent: 0, or why it could not connect.
int platform_connect_cause(int socket);

enum socket_state {
    SOCKET_SILENT,
    SOCKET_READABLE, // or ended, or broken
    SOCKET_WRITABLE,
    SOCKET_WAIT_FAILED,
};

// Waits without limit for -1.
enum socket_state platform_wait(int socket, bool to_write, int wait_ms);

// Each gives how many bytes it moved, or -1.
ptrdiff_t platform_receive(int socket, char *bytes, size_t size);
ptrdiff_t platform_send(int socket, const char *bytes, size_t size);

bool platform_end_sending(int socket);
void platform_close(int socket);
