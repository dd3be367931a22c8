#include "client/lib/client_session.h"

#include <inttypes.h>

#define DEFAULT_TIMEOUT_MS 10000
#define DEFAULT_QUEUE_BYTES ((size_t)16 << 20)
#define FIRST_BACKOFF_MS 25
#define LONGEST_BACKOFF_MS 1000

static bool copy_option(const char **option)
{
    return !*option || (*option = strdup(*option));
}

struct client_session *client_session_open(const struct hearsay_options *options,
                                           struct hearsay_error *error)
{
    struct client_session *session = calloc(1, sizeof *session);
    if (!session) {
        client_fail(error, "connection", "out of memory");
        return NULL;
    }
    struct hearsay_options *own = &session->options;
    *own = *options;
    bool copied = copy_option(&own->address);
    copied &= copy_option(&own->world);
    copied &= copy_option(&own->token);
    if (own->timeout_ms <= 0)
        own->timeout_ms = DEFAULT_TIMEOUT_MS;
    session->outbox.max_bytes = own->queue_bytes ? own->queue_bytes : DEFAULT_QUEUE_BYTES;
    session->dialer = dialer_to(own);
    session->subscriptions = json_object();
    session->timeline = HEARSAY_UNSET;
    link_init(&session->link);
    pack_init(&session->scratch);
    if (((copied && session->subscriptions) || client_fail(error, "connection", "out of memory")) &&
        client_make_name(session->client, error))
        return session;
    client_session_close(session);
    return NULL;
}

void client_session_close(struct client_session *session)
{
    dialer_cancel(&session->dialer);
    link_reset(&session->link);
    outbox_clear(&session->outbox);
    inbox_close(&session->inbox);
    json_decref(session->subscriptions);
    pack_close(&session->scratch);
    free((char *)session->options.address);
    free((char *)session->options.world);
    free((char *)session->options.token);
    free(session);
}

bool client_session_fail_as_stale(struct hearsay_error *error)
{
    return client_fail(error, "stale_timeline",
                       "somebody else has loaded, dropped or restored the world; once the game has "
                       "gone back too, call hearsay_join_timeline");
}

void client_session_join_timeline(struct client_session *session)
{
    if (session->phase != PHASE_STALE)
        return;
    // The daemon may be holding back the old name's writes, for one that has been thrown away.
    size_t size = strcspn(session->client, ".");
    snprintf(session->client + size, sizeof session->client - size, ".%x", ++session->joins);
    session->receipt[0] = '\0';
    session->timeline = HEARSAY_UNSET;
    session->phase = PHASE_DIALING;
}

static void report_trouble(struct client_session *session, const struct hearsay_error *trouble)
{
    if (strcmp(session->trouble.code, trouble->code) != 0)
        inbox_add_error(&session->inbox, HEARSAY_INTERRUPTED, 0, trouble);
    session->trouble = *trouble;
    session->ready = false;
}

void client_session_back_off(struct client_session *session, const struct hearsay_error *trouble)
{
    report_trouble(session, trouble);
    outbox_rewind(&session->outbox);
    session->overtaking.is_open = false;
    session->own_call_id = 0;
    session->phase = PHASE_BACKING_OFF;
    session->backoff_ms = session->backoff_ms ? 2 * session->backoff_ms : FIRST_BACKOFF_MS;
    if (session->backoff_ms > LONGEST_BACKOFF_MS)
        session->backoff_ms = LONGEST_BACKOFF_MS;
    session->resume_ms = platform_now_ms() + session->backoff_ms;
}

void client_session_hang_up(struct client_session *session, const struct hearsay_error *trouble)
{
    link_reset(&session->link);
    client_session_back_off(session, trouble);
}

// The game's own `load` or `drop`, if it was sent and is not known to be on disk.
static struct outbox_entry *load_in_doubt(struct client_session *session)
{
    struct outbox_entry *load = session->load_seq > session->outbox.durable_seq
                                    ? outbox_find(&session->outbox, session->load_seq)
                                    : NULL;
    return load && !load->refused ? load : NULL;
}

// ---- Messages from the daemon ----

static bool is(const struct hearsay_error *error, const char *code)
{
    return strcmp(error->code, code) == 0;
}

static void refuse(struct client_session *session, struct outbox_entry *entry,
                   struct hearsay_error error)
{
    struct text method = text_cut(outbox_entry_method(entry), sizeof error.method - 1);
    snprintf(error.method, sizeof error.method, "%.*s", (int)method.size, method.data);
    error.seq = entry->seq;
    inbox_add_error(&session->inbox, HEARSAY_REFUSED, entry->request, &error);
    if (entry->seq == session->retried_seq)
        session->retried_seq = 0;
    outbox_claim(&session->outbox, entry->id);
    entry->request = 0;
    entry->refused = true;
}

// What is queued happened in a future that the world has abandoned.
static void go_stale(struct client_session *session)
{
    struct hearsay_error error;
    client_session_fail_as_stale(&error);
    inbox_add_error(&session->inbox, HEARSAY_STALE, 0, &error);
    outbox_rewind(&session->outbox);
    for (struct outbox_entry *each = session->outbox.first; each; each = each->next) {
        if (each->request)
            refuse(session, each, error);
    }
    outbox_clear(&session->outbox);
    link_reset(&session->link);
    session->phase = PHASE_STALE;
    session->ready = session->overtaking.is_open = false;
    session->trouble = (struct hearsay_error){0};
    session->own_call_id = session->retried_seq = 0;
}

// Others overtake it only once it was refused alone, when nothing else is left on the wire.
static void hold(struct client_session *session, struct outbox_entry *entry,
                 const struct hearsay_error *error)
{
    client_session_back_off(session, error);
    if (entry->alone)
        session->overtaking = overtaking_begin(error);
    entry->alone = true; // or each retry would have the whole queue refused
    session->retried_seq = entry->seq;
}

static void remove_entry(struct client_session *session, struct outbox_entry *entry)
{
    if (entry->seq == session->retried_seq)
        session->retried_seq = 0;
    outbox_claim(&session->outbox, entry->id);
    outbox_remove(&session->outbox, entry);
}

// The writes that the game's own `drop` overtook were for the world that it has deleted.
static void discard_overtaken(struct client_session *session, const struct outbox_entry *drop)
{
    struct hearsay_error error;
    client_fail(&error, "stale_timeline",
                "the game dropped the world while this write was waiting");
    for (struct outbox_entry *each = session->outbox.first, *next; each != drop; each = next) {
        next = each->next;
        if (!each->seq || each->role == CALL_DROP)
            continue;
        if (each->request)
            refuse(session, each, error);
        remove_entry(session, each);
    }
}

static void take_refusal(struct client_session *session, struct outbox_entry *entry,
                         const struct hearsay_error *error)
{
    bool passing = overtaking_follows(error);
    bool elsewhere = text_is(outbox_entry_method(entry), "drop") && !entry->opens_timeline;
    if (is(error, "stale_timeline") && !elsewhere) {
        go_stale(session);
    } else if (passing && (entry->seq || text_is(outbox_entry_method(entry), "sync"))) {
        if (!session->overtaking.is_open) // or else it was not its turn
            hold(session, entry, error);
    } else {
        refuse(session, entry, *error);
    }
}

static void take_result(struct client_session *session, struct outbox_entry *entry,
                        struct text result)
{
    struct text timeline = cursor_lookup(result, "timeline");
    if (entry->opens_timeline && timeline.size == 0) { // a duplicate that began no timeline
        struct hearsay_error error;
        client_fail(&error, "connection", "the daemon refused this, and its reason was lost");
        refuse(session, entry, error);
        return;
    }
    if (entry->opens_timeline) {
        session->timeline = (int64_t)wire_number(timeline);
        discard_overtaken(session, entry);
    }
    subscriptions_note(session->subscriptions, session->options.world, outbox_entry_method(entry),
                       outbox_entry_args(entry));
    if (entry->request)
        inbox_add(&session->inbox, HEARSAY_ANSWERED, entry->request, result);
    entry->request = 0;
    entry->wants_answer = false;
}

// `result` is that of `hello` or `sync`.
static void take_receipt(struct client_session *session, struct text result)
{
    wire_copy_field(result, "receipt", session->receipt, sizeof session->receipt);
    struct text kept = cursor_lookup(result, "lost_after");
    if (kept.size == 0)
        return;
    struct hearsay_error error;
    client_fail(&error, "lost",
                "the daemon's data has gone back, as when a backup is restored: whatever this "
                "client had synced after its write %" PRIu64 " is gone",
                wire_number(kept));
    error.seq = wire_number(kept);
    inbox_add_error(&session->inbox, HEARSAY_LOST, 0, &error);
}

// The game's own load may or may not have happened. Either way it is sent again, for its answer.
static void take_hello_result(struct client_session *session, struct text result)
{
    struct outbox_entry *load = load_in_doubt(session);
    int64_t expected = load ? session->timeline_before_load : session->timeline;
    int64_t found = (int64_t)wire_number(cursor_lookup(result, "timeline"));
    bool own = load && wire_number(cursor_lookup(result, "timeline_seq")) == load->seq;
    if (expected != HEARSAY_UNSET && found != expected && !own) {
        go_stale(session);
        return;
    }
    if (load)
        load->wants_answer = true;
    if (own)
        discard_overtaken(session, load);
    outbox_rewind(&session->outbox);
    session->overtaking.is_open = false;
    session->timeline = found;
    session->phase = PHASE_STREAMING;
    session->own_call_ms = INT64_MIN / 2; // a `sync` is due at once
    subscriptions_renew(session->subscriptions, &session->link.out);
}

static void take_confirmation(struct client_session *session)
{
    session->outbox.durable_seq = session->own_call_covers;
    if (session->ready || session->own_call_covers < session->retried_seq)
        return;
    session->ready = true;
    session->trouble = (struct hearsay_error){0};
    session->backoff_ms = 0;
    inbox_add(&session->inbox, HEARSAY_READY, 0, text_of(""));
}

// The writes stay applied, and the daemon keeps trying its disk.
static void take_failed_sync(struct client_session *session, const struct hearsay_error *error)
{
    report_trouble(session, error);
    if (!overtaking_follows(error) || !outbox_is_held_up(&session->outbox))
        return;
    client_session_back_off(session, error);
    session->overtaking = overtaking_begin(error);
}

// `error` is NULL if it went well.
static void end_own_call(struct client_session *session, const struct hearsay_error *error,
                         struct text result)
{
    bool greeting = session->phase == PHASE_GREETING;
    session->own_call_id = 0;
    session->sync_failed = error && !greeting;
    if (!error)
        take_receipt(session, result);
    if (error && greeting)
        client_session_hang_up(session, error);
    else if (error)
        take_failed_sync(session, error);
    else if (greeting)
        take_hello_result(session, result);
    else
        take_confirmation(session);
}

// A write that has overtaken is kept until a `sync` of its own is answered. Failing that it is sent
// again, and the daemon skips it by `seq`. The game's own `drop` is left to the next pass.
static void take_overtaking_answer(struct client_session *session, struct outbox_entry *entry,
                                   const struct hearsay_error *error, struct text result)
{
    if (entry->awaits_sync) {
        if (!error)
            remove_entry(session, entry);
        return;
    }
    if (error)
        take_refusal(session, entry, error);
    else
        take_result(session, entry, result);
    if (session->phase == PHASE_STALE)
        return;
    if (entry->refused || !entry->seq) {
        remove_entry(session, entry);
    } else if (!error && !entry->opens_timeline) {
        entry->awaits_sync = true;
        entry->id = ++session->last_id;
        outbox_await(&session->outbox, entry);
        wire_pack_head(&session->link.out, entry->id);
        pack_string(&session->link.out, "sync");
        pack_array(&session->link.out, 0);
    }
}

static void take_response(struct client_session *session, const struct message *message)
{
    struct hearsay_error error;
    bool failed = !wire_is_nil(message->error);
    if (failed)
        wire_read_error(message->error, &error);
    uint64_t id = wire_number(message->id);
    struct outbox_entry *entry = outbox_claim(&session->outbox, id);
    if (entry && session->overtaking.is_open)
        take_overtaking_answer(session, entry, failed ? &error : NULL, message->body);
    else if (entry && failed)
        take_refusal(session, entry, &error);
    else if (entry)
        take_result(session, entry, message->body);
    else if (id && id == session->own_call_id)
        end_own_call(session, failed ? &error : NULL, message->body);
}

static void take_error(struct client_session *session, struct text map)
{
    struct hearsay_error error;
    wire_read_error(map, &error);
    if (cursor_lookup(map, "method").size == 0) { // the daemon is hanging up
        struct outbox_entry *culprit =
            is(&error, "too_large") ? outbox_largest(&session->outbox) : NULL;
        if (culprit)
            refuse(session, culprit, error);
        client_session_hang_up(session, &error);
    } else if (!error.seq) {
        inbox_add_error(&session->inbox, HEARSAY_REFUSED, 0, &error);
        if (is(&error, "overloaded") && strcmp(error.method, "subscribe") == 0)
            subscriptions_renew(session->subscriptions, &session->link.out);
    } else if (session->phase == PHASE_STREAMING) { // or it is of a pass that is over
        struct outbox_entry *entry = outbox_find(&session->outbox, error.seq);
        if (entry)
            take_refusal(session, entry, &error);
    }
}

void client_session_take(struct client_session *session, const struct message *message)
{
    if (message->kind == MESSAGE_RESPONSE)
        take_response(session, message);
    else if (text_is(message->method, "error"))
        take_error(session, wire_argument(message));
    else if (text_is(message->method, "learned"))
        inbox_add(&session->inbox, HEARSAY_LEARNED, 0, wire_argument(message));
    outbox_trim(&session->outbox);
}
