// libhearsay: the C client of the Hearsay daemon.
//
// A game calls hearsay_open, sends what happens, and drains hearsay_poll once a tick. None of that
// waits for the network, and each write takes effect exactly once, whatever befalls the daemon.
// A tool that would rather wait, and fail when the daemon does, calls hearsay_connect.
//
// A connection is for one thread at a time.
#ifndef HEARSAY_H
#define HEARSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#if defined __GNUC__ && !defined _WIN32
#pragma GCC visibility push(default)
#endif

struct hearsay;

struct hearsay_error {
    // One of the protocol's codes, or the library's own: "connection", "overflow", "timeout" or
    // "lost".
    char code[32];
    char message[1024];
    char field[128]; // the argument at fault, or empty
    uint64_t seq;    // of the event that was refused, or 0
    char method[32]; // of the same, or empty
    char text[512];  // of a question that cannot be read: a line for the NPC to say. Or empty
};

// The plain symbols serve programs that were built when the error ended at `method`.
#define hearsay_open hearsay_open_2
#define hearsay_connect hearsay_connect_2
#define hearsay_poll hearsay_poll_2

// Zero it for the defaults.
struct hearsay_options {
    const char *address; // HOST:PORT or unix:PATH; by default 127.0.0.1:7433
    const char *world;   // by default "default"
    const char *token;

    // How long the daemon may stay silent. After hearsay_open it is 10 s by default, and is also
    // the longest that hearsay_call, hearsay_sync and hearsay_close wait. After hearsay_connect
    // there is by default no limit.
    int timeout_ms;

    // For hearsay_connect. Hears of each refused event, from inside a later call. It must not use
    // the connection.
    void (*on_refusal)(const struct hearsay_error *error, void *context);
    void *context;

    // For hearsay_open. The room for what is not yet on the daemon's disk; by default 16 MiB. One
    // message at a time may be larger than this, and does not count.
    size_t queue_bytes;
};

// For a game loop. It returns at once, and the daemon need not be running yet. `options` is copied,
// and may be NULL. NULL if the system is out of resources, with the reason in `error`.
struct hearsay *hearsay_open(const struct hearsay_options *options, struct hearsay_error *error);

// For a tool. It waits for the daemon, and so does sending while the daemon pushes back. Nothing is
// resent: after a "connection" error, only hearsay_close is of use.
struct hearsay *hearsay_connect(const struct hearsay_options *options, struct hearsay_error *error);

// Waits to send what is left. Only hearsay_sync says that it arrived.
void hearsay_close(struct hearsay *connection);

// Why the last function that failed did so.
const struct hearsay_error *hearsay_last_error(const struct hearsay *connection);

// ---- Telling the daemon what happens ----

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
    const char *amends; // these two are for hearsay_do only
    bool fatal;
};

// The plain symbols serve programs that were built when the deed ended at `data_json`.
#define hearsay_default_deed hearsay_default_deed_2
#define hearsay_do hearsay_do_2
#define hearsay_begin hearsay_begin_2

struct hearsay_deed hearsay_default_deed(void);

// These stream an event, and do not wait for the daemon's verdict. On false the event is dropped:
// "overflow" means that the queue is full.
bool hearsay_do(struct hearsay *connection, const struct hearsay_deed *deed);
bool hearsay_begin(struct hearsay *connection, const struct hearsay_deed *deed);
bool hearsay_stop(struct hearsay *connection, const char *actor, int64_t t);

// The same for any write, with its arguments as a JSON object or as one MessagePack map. The
// library numbers events itself, so they must hold no `seq`. After hearsay_open they must hold no
// `client`, `timeline` or `overtake` either, and only `drop` may name a `world`.
bool hearsay_send(struct hearsay *connection, const char *method, const char *args_json);
bool hearsay_send_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size);

// The number of the latest event, counted from 1. A refusal names its event by it.
uint64_t hearsay_last_seq(const struct hearsay *connection);

// Sends what is buffered. After hearsay_open, only as much as can go without waiting.
bool hearsay_flush(struct hearsay *connection);

// ---- In the game loop, after hearsay_open. None of these waits. ----

// Calls any method, and gives the number that its notice will bear, or 0 on failure. It sees all
// that was sent before it, except writes that the daemon is turning away: queries and the calls
// that make room overtake those. `args_json` may be NULL. A `subscribe` lasts across reconnections.
uint64_t hearsay_request(struct hearsay *connection, const char *method, const char *args_json);
uint64_t hearsay_request_packed(struct hearsay *connection, const char *method, const void *args,
                                size_t size);

enum hearsay_notice_kind {
    HEARSAY_ANSWERED,    // `value` is the result of `request`
    HEARSAY_REFUSED,     // `request` failed, or else the event `error.seq` did
    HEARSAY_LEARNED,     // `value` is what a mind has learnt, for a subscriber
    HEARSAY_READY,       // the daemon is taking writes, for the first time or again
    HEARSAY_INTERRUPTED, // it is not, because of `error`; the library queues them and keeps trying
    HEARSAY_STALE,       // somebody else loaded or dropped the world; see hearsay_join_timeline
    HEARSAY_LOST, // the daemon's data has gone back: synced events after `error.seq` are gone
};

struct hearsay_notice {
    enum hearsay_notice_kind kind;
    uint64_t request;  // or 0
    const void *value; // a MessagePack map, until the next hearsay_poll; or NULL
    size_t value_size;
    struct hearsay_error error;
};

// Does the sending, receiving and reconnecting. Each tick, call it until it gives false.
bool hearsay_poll(struct hearsay *connection, struct hearsay_notice *notice);

// The notice's value as JSON, to be passed to hearsay_free. NULL if it has none.
char *hearsay_notice_json(const struct hearsay_notice *notice);

// Plain free() does as well, except on Windows, where a DLL may have a heap of its own.
void hearsay_free(char *json);

// After HEARSAY_STALE the queue is thrown away, and everything fails with "stale_timeline". Call
// this once the game too has gone back: what is sent from then on belongs to the world's current
// timeline. At any other time it does nothing.
void hearsay_join_timeline(struct hearsay *connection);

struct hearsay_status {
    bool ready, stale;
    int64_t timeline;    // HEARSAY_UNSET until the daemon has said
    size_t queued;       // messages that are not yet answered or on disk
    size_t queued_bytes; // what they take of `queue_bytes`
    uint64_t overflows;  // messages that found no room
};

struct hearsay_status hearsay_get_status(const struct hearsay *connection);

// ---- Calls that wait, for tools and loading screens ----

// True once every earlier event is on disk or has been refused.
bool hearsay_sync(struct hearsay *connection);

// Calls any method and gives its result as JSON, to be passed to hearsay_free, or NULL on failure.
// `args_json` may be NULL. After a "timeout" the call is still queued, and ends in a notice.
char *hearsay_call(struct hearsay *connection, const char *method, const char *args_json);

// The same in MessagePack. The result lasts until the connection is next used.
bool hearsay_call_packed(struct hearsay *connection, const char *method, const void *args,
                         size_t size, const void **result, size_t *result_size);

#if defined __GNUC__ && !defined _WIN32
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
