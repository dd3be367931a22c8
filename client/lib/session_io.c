#include "client/lib/session_io.h"

#include "proto/methods.h"

// ---- Connecting, sending, confirming and noticing silence ----

#define SYNC_MS 100
#define BATCH_BYTES ((size_t)64 << 10)
// Of up to 64 KiB in, or a socket's buffer out, each.
#define MAX_EXCHANGES 32

static struct pack *start_own_call(struct client_session *session, const char *method)
{
    struct pack *out = &session->link.out;
    session->own_call_id = ++session->last_id;
    session->own_call_covers = session->outbox.sent_seq;
    session->own_call_ms = session->alive_ms = platform_now_ms();
    wire_pack_head(out, session->own_call_id);
    pack_string(out, method);
    pack_array(out, 1);
    return out;
}

static void start_sync(struct client_session *session)
{
    struct pack_map args = pack_map(start_own_call(session, "sync"));
    if (session->receipt[0])
        pack_string(pack_key(&args, "receipt"), session->receipt);
}

// On a socket that is still open, the answer also marks the end of the last pass's refusals. It
// names no timeline, because a refusal would not say who began the new one, or what is lost.
static void greet(struct client_session *session)
{
    struct pack_map args = wire_pack_greeting(start_own_call(session, "hello"), &session->options,
                                              session->client, session->receipt);
    pack_bool(pack_key(&args, "heartbeat"), true);
    session->phase = PHASE_GREETING;
}

static void dial(struct client_session *session, int wait_ms)
{
    struct hearsay_error error;
    int outcome = dialer_step(&session->dialer, wait_ms, &error);
    if (outcome == DIALER_FAILED)
        client_session_back_off(session, &error);
    if (outcome < 0)
        return;
    session->link.socket = outcome;
    greet(session);
}

// With nothing to confirm, a `sync` still shows whether the daemon is alive.
static int64_t sync_interval_ms(const struct client_session *session, bool held_up)
{
    const struct outbox *outbox = &session->outbox;
    bool unconfirmed = outbox->sent_seq > outbox->durable_seq;
    bool pressing = held_up || session->game_is_waiting || outbox->bytes > outbox->max_bytes / 4;
    if (unconfirmed && pressing && !session->sync_failed)
        return 0;
    return unconfirmed || !session->ready ? SYNC_MS : session->options.timeout_ms / 3;
}

static void start_message(struct client_session *session, struct outbox_entry *entry,
                          bool is_request)
{
    if (entry->opens_timeline && entry->seq != session->load_seq) {
        session->load_seq = entry->seq;
        session->timeline_before_load = session->timeline;
    }
    entry->awaits_sync = false;
    entry->id = is_request ? ++session->last_id : 0;
    wire_pack_head(&session->link.out, entry->id);
}

static void fill_overtaking(struct client_session *session)
{
    struct outbox_entry *entry;
    while (link_unsent(&session->link) < BATCH_BYTES &&
           (entry = overtaking_next(&session->overtaking, &session->outbox))) {
        start_message(session, entry, true);
        overtaking_pack(&session->link.out, entry);
        outbox_await(&session->outbox, entry);
    }
}

static void fill(struct client_session *session)
{
    struct link *link = &session->link;
    if (session->phase == PHASE_BACKING_OFF && link_unsent(link) == 0)
        fill_overtaking(session);
    if (session->phase != PHASE_STREAMING || link_unsent(link) > 0)
        return;
    struct outbox_entry *entry = NULL;
    while (link_unsent(link) < BATCH_BYTES && (entry = outbox_next(&session->outbox))) {
        start_message(session, entry, entry->wants_answer);
        pack_raw(&link->out, (struct text){entry->call, entry->size});
    }
    bool held_up = !entry && session->outbox.unsent;
    if (!session->own_call_id &&
        platform_now_ms() - session->own_call_ms >= sync_interval_ms(session, held_up))
        start_sync(session);
}

// False once there is no more to do for now.
static bool exchange(struct client_session *session, int wait_ms)
{
    struct link *link = &session->link;
    struct hearsay_error error;
    fill(session);
    uint64_t received = link->received_bytes, sent = link->sent_bytes;
    enum link_outcome outcome = link_exchange(link, wait_ms, &error);
    // A socket's buffer takes a trickle from anybody, but only a live daemon clears a backlog.
    if (link->received_bytes > received || (link->sent_bytes > sent && link_unsent(link) > 0))
        session->alive_ms = platform_now_ms();
    if (outcome == LINK_SILENT && (session->own_call_id || link_unsent(link) > 0) &&
        platform_now_ms() - session->alive_ms > session->options.timeout_ms)
        link_time_out(link, &error);
    for (struct message message; link_take(link, &message, &error);) {
        client_session_take(session, &message);
        if (link->socket < 0)
            return false;
    }
    if (link->socket < 0)
        client_session_hang_up(session, &error);
    return link->socket >= 0 && outcome == LINK_MOVED;
}

void session_io_run(struct client_session *session, int wait_ms)
{
    session->bytes_since_io = 0;
    if (session->phase == PHASE_BACKING_OFF && platform_now_ms() >= session->resume_ms) {
        if (session->link.socket >= 0)
            greet(session);
        else
            session->phase = PHASE_DIALING;
    }
    if (session->phase == PHASE_DIALING)
        dial(session, wait_ms);
    else if (session->link.socket < 0 && wait_ms > 0)
        platform_sleep(wait_ms);
    for (int i = 0; i < MAX_EXCHANGES && session->link.socket >= 0; i++) {
        if (!exchange(session, i == 0 ? wait_ms : 0))
            break;
    }
}

// ---- The game's calls ----

// A busy tick sends as it goes, because one socket's buffer may not hold all of it.
#define BYTES_BETWEEN_IO ((size_t)64 << 10)
// The daemon does not say which message was too large for it, so the likely ones go alone.
#define ALONE_BYTES ((size_t)1 << 20)
#define WAIT_STEP_MS 5

// A method that is newer than this library is taken for a write if it is streamed.
static bool is_write(const char *method, bool streamed)
{
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (method[0] == methods[i].name[0] && strcmp(method, methods[i].name) == 0)
            return methods[i].flags & METHOD_WRITE;
    }
    return streamed;
}

static bool check_routing(const char *method, struct text args, struct hearsay_error *error)
{
    struct cursor cursor = cursor_over(args);
    for (uint32_t left = cursor_take(&cursor).size; left > 0; left--) {
        struct cursor at_key = cursor_over(cursor_skip(&cursor));
        struct token key = cursor_take(&at_key);
        struct text name = token_is_string(&key) ? token_text(&key) : text_of("");
        cursor_skip(&cursor);
        if (text_is(name, "seq") || text_is(name, "client") || text_is(name, "timeline") ||
            text_is(name, "overtake") || (text_is(name, "world") && strcmp(method, "drop") != 0))
            return client_fail(error, "bad_request",
                               "the connection sets a write's `%.*s`, so leave it out",
                               TEXT_QUOTE(name));
    }
    return true;
}

static bool opens_timeline(const struct client_session *session, const char *method,
                           struct text args)
{
    return strcmp(method, "load") == 0 ||
           (strcmp(method, "drop") == 0 && wire_names_world(args, session->options.world));
}

static struct outbox_entry *enqueue(struct client_session *session, const char *method,
                                    struct text args, uint64_t seq)
{
    wire_pack_call(&session->scratch, method, args, seq);
    struct text call = pack_bytes(&session->scratch);
    enum call_role role = overtaking_role_of(method, seq != 0);
    struct outbox_entry *entry =
        outbox_add(&session->outbox, call, overtaking_helps(role, &session->trouble));
    pack_truncate(&session->scratch, 0);
    if (call.size > ALONE_BYTES)
        pack_close(&session->scratch);
    if (!entry)
        return NULL;
    entry->seq = seq;
    entry->role = role;
    entry->opens_timeline = opens_timeline(session, method, args);
    entry->wants_answer = !seq || entry->opens_timeline;
    entry->alone = entry->opens_timeline || call.size > ALONE_BYTES;
    return entry;
}

bool session_io_post(struct client_session *session, const char *method, struct text args,
                     uint64_t *last_seq, uint64_t *request, struct hearsay_error *error)
{
    bool write = is_write(method, !request);
    if (session->phase == PHASE_STALE)
        return client_session_fail_as_stale(error);
    if (strcmp(method, "hello") == 0)
        return client_fail(error, "bad_request", "the connection says `hello` by itself");
    if (write && !check_routing(method, args, error))
        return false;
    bool unread = request && inbox_is_full(&session->inbox);
    struct outbox_entry *entry =
        unread ? NULL : enqueue(session, method, args, write ? *last_seq + 1 : 0);
    if (!entry) {
        session->overflows++;
        return client_fail(error, "overflow", "this `%.32s` was dropped, because %s", method,
                           unread ? "too many notices are waiting for hearsay_poll"
                                  : "the queue is full of messages that the daemon has not taken");
    }
    *last_seq += write;
    if (request) {
        entry->wants_answer = true;
        *request = entry->request = ++session->last_request;
    }
    session->bytes_since_io += entry->size;
    if (session->bytes_since_io >= BYTES_BETWEEN_IO)
        session_io_run(session, 0);
    return true;
}

// One round of I/O for each loop of polls, so that the loop ends however much keeps arriving.
bool session_io_poll(struct client_session *session, struct hearsay_notice *notice)
{
    struct inbox *inbox = &session->inbox;
    free(inbox->opened);
    if (!session->draining)
        session_io_run(session, 0);
    inbox->opened = inbox_take(inbox, 0);
    session->draining = inbox->opened != NULL;
    if (inbox->opened)
        inbox_entry_read(inbox->opened, notice);
    return session->draining;
}

static bool wait_a_little(struct client_session *session, int64_t began_ms,
                          struct hearsay_error *error)
{
    if (platform_now_ms() - began_ms >= session->options.timeout_ms)
        return client_fail(error, "timeout", "the daemon was not done within %d ms%s%s",
                           session->options.timeout_ms, session->trouble.code[0] ? ": " : "",
                           session->trouble.message);
    session->game_is_waiting = true;
    session_io_run(session, WAIT_STEP_MS);
    session->game_is_waiting = false;
    return true;
}

bool session_io_drain(struct client_session *session, struct hearsay_error *error)
{
    for (int64_t began_ms = platform_now_ms(); session->outbox.first;) {
        if (!wait_a_little(session, began_ms, error))
            return false;
    }
    return session->phase != PHASE_STALE || client_session_fail_as_stale(error);
}

struct inbox_entry *session_io_await(struct client_session *session, uint64_t request,
                                     struct hearsay_error *error)
{
    int64_t began_ms = platform_now_ms();
    struct inbox_entry *entry;
    while (!(entry = inbox_take(&session->inbox, request))) {
        if (!wait_a_little(session, began_ms, error))
            return NULL;
    }
    if (entry->kind == HEARSAY_ANSWERED)
        return entry;
    wire_read_error((struct text){entry->content, entry->size}, error);
    free(entry);
    return NULL;
}
