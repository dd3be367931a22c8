#include "server/service/intake.h"

#include <time.h>

// So that one flooding client holds up another's query by about this much at most.
#define TURN_NS 500000
#define TURN_OUTPUT_BYTES ((size_t)64 << 10)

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

struct run {
    struct message messages[WARMUP_MESSAGES];
    size_t sizes[WARMUP_MESSAGES];
    size_t count;
    enum frame_status after;       // what follows them
    struct frame_scanner progress; // through that
};

// A few messages at a time, so that the service can fetch all of their NPCs' memory at once.
static void find_run(struct run *run, struct frame_scanner scanner, struct span input,
                     size_t max_message, size_t most)
{
    for (run->count = 0; run->count < most; run->count++) {
        struct message *message = &run->messages[run->count];
        run->after = frame_scan(&scanner, input, max_message);
        run->progress = scanner;
        if (run->after == FRAME_WHOLE &&
            (!frame_open((struct span){input.data, scanner.size}, message) ||
             message->kind == MESSAGE_RESPONSE))
            run->after = FRAME_INVALID;
        if (run->after != FRAME_WHOLE)
            return;
        run->sizes[run->count] = scanner.size;
        input = (struct span){input.data + scanner.size, input.size - scanner.size};
        scanner = (struct frame_scanner){0};
    }
}

enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message, struct span *input)
{
    int64_t deadline = now_ns() + TURN_NS;
    size_t output_limit = pack_bytes(&session->out).size + TURN_OUTPUT_BYTES;
    struct run run;
    // The first goes alone: a connection that is waiting tries it again on every turn.
    for (size_t most = 1;; most = WARMUP_MESSAGES) {
        find_run(&run, *scanner, *input, max_message, most);
        if (run.count > 1)
            service_warm_up(service, session, run.messages, run.count);
        for (size_t i = 0; i < run.count; i++) {
            *scanner = (struct frame_scanner){.size = run.sizes[i]};
            enum intake intake = service_take(service, session, &run.messages[i]);
            if (intake == INTAKE_LATER)
                return STOP_WAITING;
            *scanner = (struct frame_scanner){0};
            *input = (struct span){input->data + run.sizes[i], input->size - run.sizes[i]};
            // A small write is too quick to be worth a look at the clock.
            bool quick = intake == INTAKE_WRITTEN && run.sizes[i] < 512 && i + 1 < run.count;
            if (!quick && input->size > 0 &&
                (pack_bytes(&session->out).size >= output_limit || now_ns() > deadline))
                return STOP_TURN_OVER;
        }
        if (run.after == FRAME_PARTIAL) {
            *scanner = run.progress;
            return STOP_NEEDS_INPUT;
        }
        if (run.after != FRAME_WHOLE)
            return refuse_stream(session, run.after, max_message);
    }
}
