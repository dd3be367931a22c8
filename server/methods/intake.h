// Takes whole messages off the front of a connection's input, for one turn.
#pragma once

#include "server/service/service.h"

enum intake_stop {
    STOP_NEEDS_INPUT,
    STOP_TURN_OVER, // time is up, or there is enough to send
    STOP_WAITING,   // the service cannot take the next message yet
    STOP_BROKEN,    // the stream cannot go on, and the session's output says why
};

struct size_limit {
    size_t bytes;
    const char *flag; // that sets it
};

// The most that one who has `role` may send as one call of the method.
struct size_limit intake_limit(const struct service *service, enum role role, struct text method,
                               size_t max_message);

// Advances `*input` past what it has served. `scanner` belongs to the first message left.
enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message,
                              struct text *input);
