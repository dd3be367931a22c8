// Takes whole messages off the front of a connection's input, for one turn.
#pragma once

#include "server/service/service.h"

enum intake_stop {
    STOP_NEEDS_INPUT,
    STOP_TURN_OVER, // time is up, or there is enough to send
    STOP_WAITING,   // the service cannot take the next message yet
    STOP_BROKEN,    // the stream cannot go on, and the session's output says why
};

// Advances `*input` past what it has served. `scanner` belongs to the first message left.
enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message,
                              struct span *input);
