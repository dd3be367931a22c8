// A conversation at the prompt.
#pragma once

#include "client/cli/cli.h"

struct session {
    struct cli cli;
    bool on_terminal, is_over;
    json_t *world;    // owns the name in `cli`, after `world NAME`
    json_t *partner;  // {id, name}: who "you" is
    json_t *listener; // {id, name}: whom the partner takes the user for, or NULL for a stranger
    json_t *thread;   // of the last answer
    struct hearsay_error error; // of the last call that failed
};

// Adds `text` to `answer`, prints it, uses it up and returns true.
bool session_say(const struct session *session, json_t *answer, json_t *text);

// Uses up `args`. NULL with `error` set, whose code is "interrupted" after Ctrl-C.
json_t *session_call(struct session *session, const char *method, json_t *args);

// A page of "npcs" or "worlds", in the same way. `match` may be empty, and `after` NULL.
json_t *session_call_listing(struct session *session, const char *method, struct text match,
                             int limit, json_t *after);

// These tell the user, and return false.
bool session_fail(const struct session *session);
__attribute__((format(printf, 3, 4))) bool session_refuse(struct session *session, const char *code,
                                                          const char *format, ...);

// The id, or NULL.
static inline json_t *session_listener(const struct session *session)
{
    return json_object_get(session->listener, "id");
}

static inline void json_replace(json_t **place, json_t *value)
{
    json_decref(*place);
    *place = value;
}
