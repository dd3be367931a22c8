// What the courier makes of each message from the daemon.
#include "client/lib/courier.h"

static bool is(const struct hearsay_error *error, const char *code)
{
    return strcmp(error->code, code) == 0;
}

static void refuse(struct courier *courier, struct parcel *parcel, struct hearsay_error error)
{
    struct span method = span_cut(parcel_method(parcel), sizeof error.method - 1);
    snprintf(error.method, sizeof error.method, "%.*s", (int)method.size, method.data);
    error.seq = parcel->seq;
    inbox_add_error(&courier->inbox, HEARSAY_REFUSED, parcel->request, &error);
    if (parcel->seq == courier->turned_away)
        courier->turned_away = 0;
    outbox_claim(&courier->outbox, parcel->id);
    parcel->request = 0;
    parcel->refused = true;
}

// What is queued happened in a future that the world has abandoned.
static void go_stale(struct courier *courier)
{
    struct hearsay_error error;
    courier_fail_as_stale(&error);
    inbox_add_error(&courier->inbox, HEARSAY_STALE, 0, &error);
    outbox_rewind(&courier->outbox);
    for (struct parcel *each = courier->outbox.first; each; each = each->next) {
        if (each->request)
            refuse(courier, each, error);
    }
    outbox_clear(&courier->outbox);
    link_reset(&courier->link);
    courier->phase = PHASE_STALE;
    courier->ready = false;
    courier->trouble = (struct hearsay_error){0};
    courier->errand_id = courier->turned_away = 0;
}

static void take_refusal(struct courier *courier, struct parcel *parcel,
                         const struct hearsay_error *error)
{
    bool passing = is(error, "overloaded") || is(error, "storage_failed");
    if (is(error, "stale_timeline")) {
        go_stale(courier);
    } else if (passing && (parcel->seq || span_is(parcel_method(parcel), "sync"))) {
        parcel->alone = true; // or each retry would have the whole queue refused
        courier->turned_away = parcel->seq;
        courier_rest(courier, error);
    } else {
        refuse(courier, parcel, *error);
    }
}

static void take_result(struct courier *courier, struct parcel *parcel, struct span result)
{
    struct span timeline = cursor_lookup(result, "timeline");
    if (parcel == courier_load_in_doubt(courier) && timeline.size > 0)
        courier->timeline = (int64_t)wire_number(timeline);
    interests_note(courier->interests, courier->options.world, parcel_method(parcel),
                   parcel_args(parcel));
    if (parcel->request)
        inbox_add(&courier->inbox, HEARSAY_ANSWERED, parcel->request, result);
    parcel->request = 0;
    parcel->wants_answer = false;
}

// The game's own `load` may or may not have reached the disk, so `hello` named no timeline. False
// unless the world is where it was, or where the load's answer said. Without that answer, a new
// timeline could be somebody else's.
static bool settle_load(struct courier *courier, struct parcel *load, int64_t timeline,
                        uint64_t last_seq)
{
    bool used_up = last_seq >= load->seq;
    if (timeline != courier->timeline_before_load)
        return used_up && timeline == courier->timeline;
    load->wants_answer = true;
    if (used_up) {
        struct hearsay_error error;
        client_fail(&error, "connection", "the daemon refused this, and its reason was lost");
        refuse(courier, load, error);
    }
    return true;
}

// `result` is that of `hello`. With a load in doubt a `sync` follows, because only then does
// `last_seq` count a load that is applied and not yet on disk.
static void take_welcome(struct courier *courier, struct span result)
{
    struct span timeline = cursor_lookup(result, "timeline");
    struct parcel *load = courier_load_in_doubt(courier);
    if (timeline.size > 0)
        courier->timeline_found = (int64_t)wire_number(timeline);
    if (load && timeline.size > 0) {
        courier_start_sync(courier);
        return;
    }
    uint64_t last_seq = wire_number(cursor_lookup(result, "last_seq"));
    if (load && !settle_load(courier, load, courier->timeline_found, last_seq)) {
        go_stale(courier);
        return;
    }
    courier->timeline = courier->timeline_found;
    courier->phase = PHASE_STREAMING;
    courier->errand_ms = INT64_MIN / 2; // a `sync` is due at once
    interests_renew(courier->interests, &courier->link.out);
}

static void take_confirmation(struct courier *courier)
{
    courier->outbox.durable_seq = courier->errand_covers;
    if (courier->ready || courier->errand_covers < courier->turned_away)
        return;
    courier->ready = true;
    courier->trouble = (struct hearsay_error){0};
    courier->rest_ms = 0;
    inbox_add(&courier->inbox, HEARSAY_READY, 0, span_of(""));
}

// `error` is NULL if it went well.
static void end_errand(struct courier *courier, const struct hearsay_error *error,
                       struct span result)
{
    bool greeting = courier->phase == PHASE_GREETING;
    courier->errand_id = 0;
    courier->sync_failed = error && !greeting;
    if (error && is(error, "stale_timeline"))
        go_stale(courier);
    else if (error && greeting)
        courier_hang_up(courier, error);
    else if (error) // the writes stay applied, and the daemon keeps trying its disk
        courier_report(courier, error);
    else if (greeting)
        take_welcome(courier, result);
    else
        take_confirmation(courier);
}

static void take_response(struct courier *courier, const struct message *message)
{
    struct hearsay_error error;
    bool failed = !wire_is_nil(message->error);
    if (failed)
        wire_read_error(message->error, &error);
    uint64_t id = wire_number(message->id);
    struct parcel *parcel = outbox_claim(&courier->outbox, id);
    if (parcel && failed)
        take_refusal(courier, parcel, &error);
    else if (parcel)
        take_result(courier, parcel, message->body);
    else if (id && id == courier->errand_id)
        end_errand(courier, failed ? &error : NULL, message->body);
}

static void take_error(struct courier *courier, struct span map)
{
    struct hearsay_error error;
    wire_read_error(map, &error);
    if (cursor_lookup(map, "method").size == 0) { // the daemon is hanging up
        struct parcel *culprit = is(&error, "too_large") ? outbox_largest(&courier->outbox) : NULL;
        if (culprit)
            refuse(courier, culprit, error);
        courier_hang_up(courier, &error);
    } else if (!error.seq) {
        inbox_add_error(&courier->inbox, HEARSAY_REFUSED, 0, &error);
        if (is(&error, "overloaded") && strcmp(error.method, "subscribe") == 0)
            interests_renew(courier->interests, &courier->link.out);
    } else if (courier->phase == PHASE_STREAMING) { // or it is of a pass that is over
        struct parcel *parcel = outbox_find(&courier->outbox, error.seq);
        if (parcel)
            take_refusal(courier, parcel, &error);
    }
}

void courier_take(struct courier *courier, const struct message *message)
{
    if (message->kind == MESSAGE_RESPONSE)
        take_response(courier, message);
    else if (span_is(message->method, "error"))
        take_error(courier, wire_argument(message));
    else if (span_is(message->method, "learned"))
        inbox_add(&courier->inbox, HEARSAY_LEARNED, 0, wire_argument(message));
    outbox_trim(&courier->outbox);
}
