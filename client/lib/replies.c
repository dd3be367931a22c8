// What the courier makes of each message from the daemon.
#include "client/lib/courier.h"

#include <inttypes.h>

static bool is(const struct hearsay_error *error, const char *code)
{
    return strcmp(error->code, code) == 0;
}

static void refuse(struct courier *courier, struct parcel *parcel, struct hearsay_error error)
{
    struct text method = text_cut(parcel_method(parcel), sizeof error.method - 1);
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
    bool elsewhere = text_is(parcel_method(parcel), "drop") && !parcel->opens_timeline;
    if (is(error, "stale_timeline") && !elsewhere) {
        go_stale(courier);
    } else if (passing && (parcel->seq || text_is(parcel_method(parcel), "sync"))) {
        parcel->alone = true; // or each retry would have the whole queue refused
        courier->turned_away = parcel->seq;
        courier_rest(courier, error);
    } else {
        refuse(courier, parcel, *error);
    }
}

static void take_result(struct courier *courier, struct parcel *parcel, struct text result)
{
    struct text timeline = cursor_lookup(result, "timeline");
    if (parcel->opens_timeline && timeline.size == 0) { // a duplicate that began no timeline
        struct hearsay_error error;
        client_fail(&error, "connection", "the daemon refused this, and its reason was lost");
        refuse(courier, parcel, error);
        return;
    }
    if (parcel->opens_timeline)
        courier->timeline = (int64_t)wire_number(timeline);
    interests_note(courier->interests, courier->options.world, parcel_method(parcel),
                   parcel_args(parcel));
    if (parcel->request)
        inbox_add(&courier->inbox, HEARSAY_ANSWERED, parcel->request, result);
    parcel->request = 0;
    parcel->wants_answer = false;
}

// `result` is that of `hello` or `sync`.
static void take_receipt(struct courier *courier, struct text result)
{
    wire_copy_field(result, "receipt", courier->receipt, sizeof courier->receipt);
    struct text kept = cursor_lookup(result, "lost_after");
    if (kept.size == 0)
        return;
    struct hearsay_error error;
    client_fail(&error, "lost",
                "the daemon's data has gone back, as when a backup is restored: whatever this "
                "client had synced after its write %" PRIu64 " is gone",
                wire_number(kept));
    error.seq = wire_number(kept);
    inbox_add_error(&courier->inbox, HEARSAY_LOST, 0, &error);
}

// The game's own load may or may not have happened. Either way it is sent again, for its answer.
static void take_welcome(struct courier *courier, struct text result)
{
    struct parcel *load = courier_load_in_doubt(courier);
    int64_t expected = load ? courier->timeline_before_load : courier->timeline;
    int64_t found = (int64_t)wire_number(cursor_lookup(result, "timeline"));
    bool own = load && wire_number(cursor_lookup(result, "timeline_seq")) == load->seq;
    if (expected != HEARSAY_UNSET && found != expected && !own) {
        go_stale(courier);
        return;
    }
    if (load)
        load->wants_answer = true;
    courier->timeline = found;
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
    inbox_add(&courier->inbox, HEARSAY_READY, 0, text_of(""));
}

// `error` is NULL if it went well.
static void end_errand(struct courier *courier, const struct hearsay_error *error,
                       struct text result)
{
    bool greeting = courier->phase == PHASE_GREETING;
    courier->errand_id = 0;
    courier->sync_failed = error && !greeting;
    if (!error)
        take_receipt(courier, result);
    if (error && greeting)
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

static void take_error(struct courier *courier, struct text map)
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
    else if (text_is(message->method, "error"))
        take_error(courier, wire_argument(message));
    else if (text_is(message->method, "learned"))
        inbox_add(&courier->inbox, HEARSAY_LEARNED, 0, wire_argument(message));
    outbox_trim(&courier->outbox);
}
