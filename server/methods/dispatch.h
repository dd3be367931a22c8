// The way in for a whole message.
#pragma once

#include "server/service/service.h"

enum intake {
    INTAKE_WRITTEN, // it was a write, and so took little time
    INTAKE_HANDLED,
    INTAKE_LATER, // nothing has happened: offer the same message again
};

// Any answer is added to `session->out`, now or by a later service_run_jobs. The message is timed
// from `now_ns`, or from when it was first offered.
enum intake service_take(struct service *service, struct session *session,
                         const struct message *message, int64_t now_ns);

// The quick way in. Reads up to `most` small, whole and sound messages off the front of `input`
// into `readings`, in one pass, and starts fetching the memory that they will need. Returns how
// many. It changes nothing, and whatever it stops at is left to service_take.
size_t service_read_ahead(struct service *service, const struct session *session, struct text input,
                          size_t max_message, size_t most);
enum intake service_take_read(struct service *service, struct session *session,
                              const struct reading *reading, int64_t now_ns);
