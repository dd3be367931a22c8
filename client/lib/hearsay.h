// libhearsay: the C client of the Hearsay daemon.
//
// A connection is for one thread at a time. Events are buffered and go out in large writes; a
// call, a flush or a full buffer blocks until the socket has taken them.
#ifndef HEARSAY_H
#define HEARSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct hearsay;

struct hearsay_error {
    // One of the protocol's codes, or "connection" if the daemon could not be reached.
    char code[32];
    char message[1024];
    char field[128]; // the argument at fault, or empty
    uint64_t seq;    // of the event that was refused, or 0
};

// Zero it for the defaults.
struct hearsay_options {
    const char *address; // HOST:PORT or unix:PATH; by default 127.0.0.1:7433
    const char *world;   // by default "default"
    const char *token;
    int timeout_ms; // how long the daemon may stay silent; by default without limit

    // Hears of each refused event, from inside a later call. It must not use the connection.
    void (*on_refusal)(const struct hearsay_error *error, void *context);
    void *context;
};

// NULL on failure, with the reason in `error`.
struct hearsay *hearsay_connect(const struct hearsay_options *options, struct hearsay_error *error);

// Sends what is buffered first. Only hearsay_sync says that it arrived.
void hearsay_close(struct hearsay *connection);

// Why the last function that failed did so. After "connection", only hearsay_close is of use.
const struct hearsay_error *hearsay_last_error(const struct hearsay *connection);

#define HEARSAY_UNSET (-1)

// Start from hearsay_default_deed(). Lists end with NULL, and a NULL field is left out.
struct hearsay_deed {
    const char *actor;
    const char *const *task; // the top level first
    int64_t t, end;          // or HEARSAY_UNSET
    const char *target, *place, *why, *seen_as, *text, *key;
    const char *const *objects, *const *with, *const *witnesses;
    double importance; // or HEARSAY_UNSET
    double valence;
    bool secret, pinned;
    const char *data_json;
};

struct hearsay_deed hearsay_default_deed(void);

// These stream an event, and do not wait for the daemon's verdict.
bool hearsay_do(struct hearsay *connection, const struct hearsay_deed *deed);
bool hearsay_begin(struct hearsay *connection, const struct hearsay_deed *deed);
bool hearsay_stop(struct hearsay *connection, const char *actor, int64_t t);

// The same for any write, with its arguments as a JSON object or as one MessagePack map. The
// library numbers events itself, so they must hold no `seq`.
bool hearsay_send(struct hearsay *connection, const char *method, const char *args_json);
bool hearsay_send_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size);

// The number of the latest event, counted from 1. A refusal names its event by it.
uint64_t hearsay_last_seq(const struct hearsay *connection);

bool hearsay_flush(struct hearsay *connection);

// True once every earlier event is on disk or has been reported to `on_refusal`.
bool hearsay_sync(struct hearsay *connection);

// Calls any method and gives its result as JSON, to be passed to free(), or NULL on failure.
// `args_json` may be NULL.
char *hearsay_call(struct hearsay *connection, const char *method, const char *args_json);

// The same in MessagePack. The result lasts until the connection is next used.
bool hearsay_call_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size, const void **result, size_t *result_size);

#ifdef __cplusplus
}
#endif

#endif
