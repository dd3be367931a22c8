// Takes whole messages off the front of a connection's input, for one turn.
#pragma once

#include "server/service/service.h"

// So that one flooding client holds up another's query by about this much at most.
#define TURN_NS 500000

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
struct size_limit intake_limit(const struct service *service, enum role role, struct span method,
                               size_t max_message);

// service_take, with the message timed from `now_ns`, or from when it was first offered.
static inline enum intake intake_offer(struct service *service, struct session *session,
                                       const struct message *message, int64_t now_ns)
{
    if (!session->offered)
        session->began_ns = now_ns;
    enum intake intake = service_take(service, session, message);
    session->offered = intake == INTAKE_LATER;
    return intake;
}

// Advances `*input` past what it has served. `scanner` belongs to the first message left.
enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message,
                              struct span *input);
