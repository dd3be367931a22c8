#include "server/net/intake.h"

#include <time.h>

// So that one flooding client holds up another's query by about this much at most.
#define TURN_NS 500000
#define TURN_OUTPUT_BYTES ((size_t)64 << 10)
#define WRITES_BETWEEN_CLOCK_READS 32

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void refuse_http(struct session *session)
{
    static const char body[] =
        "This is Hearsay's MessagePack-RPC port, and it does not speak HTTP.\n"
        "Connect with the `hearsay` command, libhearsay or any MessagePack-RPC client.\n";
    char head[160];
    snprintf(head, sizeof head,
             "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: %zu\r\n"
             "Connection: close\r\n\r\n",
             strlen(body));
    pack_raw(&session->out, span_of(head));
    pack_raw(&session->out, span_of(body));
}

static enum intake_stop refuse_stream(struct session *session, enum frame_status status,
                                      size_t max_message)
{
    struct rpc_error error;
    if (status == FRAME_HTTP) {
        refuse_http(session);
        return STOP_BROKEN;
    }
    if (status == FRAME_TOO_LARGE)
        rpc_fail(&error, RPC_TOO_LARGE, NULL,
                 "the message is, or claims to be, over the %zu bytes that --max-message allows",
                 max_message);
    else
        rpc_fail(&error, RPC_BAD_REQUEST, NULL,
                 "these bytes are not MessagePack-RPC; send [0, id, method, [args]] or "
                 "[2, method, [args]], encoded as MessagePack");
    session_report(session, &error);
    return STOP_BROKEN;
}

enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message, struct span *input)
{
    int64_t deadline = now_ns() + TURN_NS;
    size_t output_limit = pack_bytes(&session->out).size + TURN_OUTPUT_BYTES;
    for (unsigned served = 1;; served++) {
        enum frame_status status = frame_scan(scanner, *input, max_message);
        if (status == FRAME_PARTIAL)
            return STOP_NEEDS_INPUT;
        struct message message;
        if (status != FRAME_WHOLE ||
            !frame_open((struct span){input->data, scanner->size}, &message) ||
            message.kind == MESSAGE_RESPONSE)
            return refuse_stream(session, status, max_message);
        if (pack_bytes(&session->out).size >= output_limit)
            return STOP_TURN_OVER;

        enum intake intake = service_take(service, session, &message);
        if (intake == INTAKE_LATER)
            return STOP_WAITING;
        // A small write is too quick to be worth a look at the clock.
        bool quick = intake == INTAKE_WRITTEN && scanner->size < 512;
        *input = (struct span){input->data + scanner->size, input->size - scanner->size};
        *scanner = (struct frame_scanner){0};
        if ((!quick || served % WRITES_BETWEEN_CLOCK_READS == 0) && input->size > 0 &&
            now_ns() > deadline)
            return STOP_TURN_OVER;
    }
}
