#include "server/methods/intake.h"
#include "server/methods/dispatch.h"

#define TURN_OUTPUT_BYTES ((size_t)64 << 10)
// An import has a handful. Millions would hold the loop, if only to be stepped over and refused.
#define LARGE_MESSAGE_MAX_VALUES 1024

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
    pack_raw(&session->out, text_of(head));
    pack_raw(&session->out, text_of(body));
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

struct size_limit intake_limit(const struct service *service, enum role role, struct text method,
                               size_t max_message)
{
    struct rpc_error ignored;
    const struct method *found = method_find(method, &ignored);
    if (found && (found->flags & METHOD_LARGE) && access_check(role, found, &ignored) &&
        service->caps.import_bytes > max_message)
        return (struct size_limit){service->caps.import_bytes, "--max-import"};
    return (struct size_limit){max_message, "--max-message"};
}

struct turn {
    struct service *service;
    struct session *session;
    struct text *input;
    int64_t now, deadline;
    size_t output_limit;
    bool crowded;
    enum intake_stop stop;
};

// Each of these gives false, and sets `stop`, if the turn ends there.
static bool move_on(struct turn *turn, enum intake intake, size_t size, bool run_goes_on)
{
    turn->stop = intake == INTAKE_LATER ? STOP_WAITING : STOP_TURN_OVER;
    if (intake == INTAKE_LATER)
        return false;
    *turn->input = (struct text){turn->input->data + size, turn->input->size - size};
    // A small write is mostly too quick to be worth a look at the clock.
    if ((intake == INTAKE_WRITTEN && size < 512 && run_goes_on && !turn->crowded) ||
        turn->input->size == 0)
        return true;
    turn->now = metrics_now();
    if (turn->crowded && turn->now > turn->deadline)
        turn->service->traffic.cut_short_ns = turn->now;
    return pack_bytes(&turn->session->out).size < turn->output_limit && turn->now <= turn->deadline;
}

static bool serve_run(struct turn *turn, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct reading *reading = &turn->service->readings[i];
        enum intake intake = service_take_read(turn->service, turn->session, reading, turn->now);
        if (!move_on(turn, intake, reading->size, i + 1 < count))
            return false;
    }
    return true;
}

// A message that is large, unsound or still arriving.
static bool serve_one(struct turn *turn, struct frame_scanner *scanner, size_t max_message)
{
    struct text input = *turn->input;
    struct frame_scanner progress = *scanner;
    struct size_limit limit = {0};
    enum frame_status status = frame_scan(&progress, input, max_message);
    if (status == FRAME_TOO_LARGE) {
        limit =
            intake_limit(turn->service, turn->session->role, frame_peek_method(input), max_message);
        progress = *scanner;
        status = frame_scan(&progress, input, limit.bytes);
        if (progress.value_count > LARGE_MESSAGE_MAX_VALUES) {
            status = FRAME_TOO_LARGE;
            limit = (struct size_limit){max_message, "--max-message"};
        }
    }
    *scanner = progress;
    struct message message;
    if (status == FRAME_WHOLE && (!frame_open((struct text){input.data, progress.size}, &message) ||
                                  message.kind == MESSAGE_RESPONSE))
        status = FRAME_INVALID;
    if (status != FRAME_WHOLE) {
        turn->stop = status == FRAME_PARTIAL
                         ? STOP_NEEDS_INPUT
                         : refuse_stream(turn->service, turn->session, status, limit);
        return false;
    }
    enum intake intake = service_take(turn->service, turn->session, &message, turn->now);
    if (intake != INTAKE_LATER)
        *scanner = (struct frame_scanner){0};
    return move_on(turn, intake, progress.size, false);
}

enum intake_stop intake_serve(struct service *service, struct session *session,
                              struct frame_scanner *scanner, size_t max_message, struct text *input)
{
    int64_t now = metrics_now();
    bool crowded = pacing_is_crowded(&service->traffic, session, now);
    struct turn turn = {service,
                        session,
                        input,
                        now,
                        .deadline = now + pacing_turn_ns(crowded),
                        .output_limit = pack_bytes(&session->out).size + TURN_OUTPUT_BYTES,
                        .crowded = crowded};
    // The first goes alone: a connection that is waiting tries it again on every turn.
    for (size_t most = 1; input->size > 0; most = RUN_MESSAGES) {
        size_t count =
            scanner->size > 0 ? 0 : service_read_ahead(service, session, *input, max_message, most);
        if (count > 0 ? serve_run(&turn, count) : serve_one(&turn, scanner, max_message))
            continue;
        // Or else the last of a run would wait for the disk alone, and the next run after it.
        if (count > 1 && turn.stop == STOP_WAITING)
            service_read_ahead(service, session, *input, max_message, most);
        return turn.stop;
    }
    return STOP_NEEDS_INPUT;
}
