#include "server/service/intake.h"

#define TURN_OUTPUT_BYTES ((size_t)64 << 10)

static void refuse_http(struct session *session)
{
    static const char body[] =
        "This is Hearsay's MessagePack-RPC port, and it does not speak HTTP.\n"
        "HTTP is on the port that --http gives, by default 7434.\n";
    char head[160];
    snprintf(head, sizeof head,
             "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: %zu\r\n"
             "Connection: close\r\n\r\n",
             strlen(body));
    pack_raw(&session->out, span_of(head));
    pack_raw(&session->out, span_of(body));
}

static enum intake_stop refuse_stream(struct service *service, struct session *session,
                                      enum frame_status status, struct size_limit limit)
{
    struct rpc_error error;
    if (status == FRAME_HTTP) {
        refuse_http(session);
        return STOP_BROKEN;
    }
    if (status == FRAME_TOO_LARGE)
        rpc_fail(&error, RPC_TOO_LARGE, NULL,
                 "the message is, or claims to be, over the %zu bytes that %s allows", limit.bytes,
                 limit.flag);
    else
        rpc_fail(&error, RPC_BAD_REQUEST, NULL,
                 "these bytes are not MessagePack-RPC; send [0, id, method, [args]] or "
                 "[2, method, [args]], encoded as MessagePack");
    session_report(service, session, &error);
    return STOP_BROKEN;
}

struct size_limit intake_limit(const struct service *service, enum role role, struct span method,
                               size_t max_message)
{
    struct rpc_error ignored;
    const struct method *found = method_find(method, &ignored);
    if (found && (found->flags & METHOD_LARGE) && access_check(role, found, &ignored) &&
        service->caps.import_bytes > max_message)
        return (struct size_limit){service->caps.import_bytes, "--max-import"};
    return (struct size_limit){max_message, "--max-message"};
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

// Only the first message may be over `max_message`: a `hello` ahead of it decides who is sending.
static struct size_limit find_allowed_run(struct run *run, const struct service *service,
                                          enum role role, struct frame_scanner scanner,
                                          struct span input, size_t max_message, size_t most)
{
    struct size_limit limit = {0};
    find_run(run, scanner, input, max_message, most);
    if (run->after == FRAME_TOO_LARGE && run->count > 0) {
        run->after = FRAME_WHOLE;
    } else if (run->after == FRAME_TOO_LARGE) {
        limit = intake_limit(service, role, frame_peek_method(input), max_message);
        find_run(run, scanner, input, limit.bytes, 1);
    }
    return limit;
}

enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message, struct span *input)
{
    int64_t now = metrics_now();
    int64_t deadline = now + TURN_NS;
    size_t output_limit = pack_bytes(&session->out).size + TURN_OUTPUT_BYTES;
    struct run run;
    // The first goes alone: a connection that is waiting tries it again on every turn.
    for (size_t most = 1;; most = WARMUP_MESSAGES) {
        struct size_limit limit =
            find_allowed_run(&run, service, session->role, *scanner, *input, max_message, most);
        if (run.count > 1)
            service_warm_up(service, session, run.messages, run.count);
        for (size_t i = 0; i < run.count; i++) {
            *scanner = (struct frame_scanner){.size = run.sizes[i]};
            enum intake intake = intake_offer(service, session, &run.messages[i], now);
            if (intake == INTAKE_LATER)
                return STOP_WAITING;
            *scanner = (struct frame_scanner){0};
            *input = (struct span){input->data + run.sizes[i], input->size - run.sizes[i]};
            // A small write is too quick to be worth a look at the clock.
            bool quick = intake == INTAKE_WRITTEN && run.sizes[i] < 512 && i + 1 < run.count;
            if (quick || input->size == 0)
                continue;
            now = metrics_now();
            if (pack_bytes(&session->out).size >= output_limit || now > deadline)
                return STOP_TURN_OVER;
        }
        if (run.after == FRAME_PARTIAL) {
            *scanner = run.progress;
            return STOP_NEEDS_INPUT;
        }
        if (run.after != FRAME_WHOLE)
            return refuse_stream(service, session, run.after, limit);
    }
}
