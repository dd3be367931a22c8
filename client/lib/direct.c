#include "client/lib/direct.h"

#include "client/lib/dialer.h"

#define FLUSH_BYTES ((size_t)64 << 10)
#define DIAL_STEP_MS 50

// An error that names no method is about the connection itself, which the daemon then closes.
static bool take_notification(struct direct *direct, const struct message *message,
                              struct hearsay_error *error)
{
    if (!text_is(message->method, "error"))
        return true;
    struct text map = wire_argument(message);
    struct hearsay_error refusal;
    wire_read_error(map, &refusal);
    if (cursor_lookup(map, "method").size == 0) {
        *error = refusal;
        return false;
    }
    if (direct->on_refusal)
        direct->on_refusal(&refusal, direct->context);
    return true;
}

// Runs until everything is sent or, if `response` is given, until one has come.
static bool run(struct direct *direct, struct message *response, struct hearsay_error *error)
{
    struct link *link = &direct->link;
    while (response || link_unsent(link) > 0) {
        enum link_outcome outcome = link_exchange(link, direct->wait_ms, error);
        if (outcome != LINK_MOVED)
            return outcome == LINK_SILENT && link_time_out(link, error);
        for (struct message message; link_take(link, &message, error);) {
            if (message.kind == MESSAGE_NOTIFICATION && !take_notification(direct, &message, error))
                return false;
            if (message.kind == MESSAGE_RESPONSE && response) {
                *response = message;
                return true;
            }
        }
        if (link->socket < 0)
            return false;
    }
    return true;
}

bool direct_flush(struct direct *direct, struct hearsay_error *error)
{
    return run(direct, NULL, error);
}

bool direct_send(struct direct *direct, const char *method, struct text args, uint64_t seq,
                 struct hearsay_error *error)
{
    if (direct->link.socket < 0)
        return link_exchange(&direct->link, 0, error) != LINK_LOST; // which says so
    wire_pack_head(&direct->link.out, 0);
    wire_pack_call(&direct->link.out, method, args, seq);
    return link_unsent(&direct->link) < FLUSH_BYTES || direct_flush(direct, error);
}

bool direct_call(struct direct *direct, const char *method, struct text args, struct text *result,
                 struct hearsay_error *error)
{
    wire_pack_head(&direct->link.out, ++direct->last_id);
    wire_pack_call(&direct->link.out, method, args, 0);
    struct message response;
    if (!run(direct, &response, error))
        return false;
    if (!wire_is_nil(response.error)) {
        wire_read_error(response.error, error);
        return false;
    }
    *result = response.body;
    return true;
}

static bool dial(struct direct *direct, const struct hearsay_options *options,
                 struct hearsay_error *error)
{
    struct dialer dialer = dialer_to(options);
    int outcome = DIALER_PENDING;
    while (outcome == DIALER_PENDING)
        outcome = dialer_step(&dialer, DIAL_STEP_MS, error);
    direct->link.socket = outcome;
    return outcome != DIALER_FAILED;
}

static bool greet(struct direct *direct, const struct hearsay_options *options,
                  struct hearsay_error *error)
{
    char client[CLIENT_NAME_SIZE];
    if (!client_make_name(client, error))
        return false;
    struct pack args;
    pack_init(&args);
    wire_pack_greeting(&args, options, client, "");
    struct text result;
    bool welcome = direct_call(direct, "hello", pack_bytes(&args), &result, error);
    pack_close(&args);
    return welcome;
}

static void release(struct direct *direct)
{
    link_reset(&direct->link);
    free(direct);
}

struct direct *direct_open(const struct hearsay_options *options, struct hearsay_error *error)
{
    struct direct *direct = calloc(1, sizeof *direct);
    if (!direct) {
        client_fail(error, "connection", "out of memory");
        return NULL;
    }
    link_init(&direct->link);
    direct->wait_ms = options->timeout_ms > 0 ? options->timeout_ms : -1;
    direct->on_refusal = options->on_refusal;
    direct->context = options->context;
    if (dial(direct, options, error) && greet(direct, options, error))
        return direct;
    release(direct);
    return NULL;
}

void direct_close(struct direct *direct)
{
    // Closing over unread refusals would reset the socket, and drop events still on their way.
    struct message none;
    struct hearsay_error ignored;
    if (direct_flush(direct, &ignored) && platform_end_sending(direct->link.socket))
        run(direct, &none, &ignored);
    release(direct);
}
