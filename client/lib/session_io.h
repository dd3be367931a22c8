// The game's calls on a client session, and the work on the socket that they drive.
#pragma once

#include "client/lib/client_session.h"

// Queues a message. A write takes the number after `*last_seq`. Unless `request` is NULL, it gets
// the number of the notice to come.
bool session_io_post(struct client_session *session, const char *method, struct text args,
                     uint64_t *last_seq, uint64_t *request, struct hearsay_error *error);

// Does a bounded share of the work that is due. With nothing to do, it waits up to `wait_ms`.
void session_io_run(struct client_session *session, int wait_ms);

bool session_io_poll(struct client_session *session, struct hearsay_notice *notice);

// These wait, for at most the timeout. The caller frees the entry, which is NULL on failure.
bool session_io_drain(struct client_session *session, struct hearsay_error *error);
struct inbox_entry *session_io_await(struct client_session *session, uint64_t request,
                                     struct hearsay_error *error);
