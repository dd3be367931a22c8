// A plain client for tests: JSON in and out, over a socket or straight into a service.
//
// JSON is written with single quotes, which become double quotes. Every value that comes back
// lasts until the program ends.
#pragma once

#include "proto/frame.h"
#include "proto/json.h"
#include "tests/support/system.h"

// Under the default calendar.
#define HOUR 3600
#define DAY 86400

struct rig;

struct peer {
    int socket;      // -1 with a rig
    struct rig *rig; // NULL with a socket
    struct pack out, in;
    size_t in_offset;
    int64_t last_id;
    json_t *notifications; // the first parameter of each, in order
};

struct peer *peer_connect(const char *address);
struct peer *peer_in(struct rig *rig);
void peer_close(struct peer *peer);

// Keeps the value until the program ends, and returns it.
json_t *keep(json_t *value);
__attribute__((format(printf, 1, 2))) json_t *parse(const char *format, ...);
const char *spell(const json_t *value);

// These add to `out`, and peer_flush sends it. False if the daemon has gone.
void peer_notify(struct peer *peer, const char *method, const json_t *args);
int64_t peer_request(struct peer *peer, const char *method, const json_t *args);
bool peer_flush(struct peer *peer);

// The next whole message, or NULL once the daemon has closed the connection.
json_t *peer_receive(struct peer *peer);

// The result, or {"error": {...}}, or NULL if the daemon has gone.
json_t *peer_await(struct peer *peer, int64_t id);
json_t *peer_call(struct peer *peer, const char *method, const json_t *args);

#define try_call(peer, method, ...) peer_call(peer, method, parse(__VA_ARGS__))
#define notify(peer, method, ...) peer_notify(peer, method, parse(__VA_ARGS__))

// Ends the program if the call is refused.
#define call(peer, method, ...)                                                                    \
    require_result(try_call(peer, method, __VA_ARGS__), __FILE__, __LINE__)
json_t *require_result(json_t *answer, const char *file, int line);

// Follows a path such as "episodes.0.task". NULL if it leads nowhere.
json_t *at(const json_t *value, const char *path);
int64_t integer_at(const json_t *value, const char *path);
const char *string_at(const json_t *value, const char *path); // "" if it is not a string

const char *digest_of(struct peer *peer, const char *world);
