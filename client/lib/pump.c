// The courier's work on the socket: connecting, sending, confirming and noticing silence.
#include "client/lib/courier.h"

#include <poll.h>

#define FIRST_REST_MS 25
#define LONGEST_REST_MS 1000
#define SYNC_MS 100
#define BATCH_BYTES ((size_t)64 << 10)
// Of up to 64 KiB in, or a socket's buffer out, each.
#define EXCHANGES_A_PUMP 32

void courier_report(struct courier *courier, const struct hearsay_error *trouble)
{
    if (strcmp(courier->trouble.code, trouble->code) != 0)
        inbox_add_error(&courier->inbox, HEARSAY_INTERRUPTED, 0, trouble);
    courier->trouble = *trouble;
    courier->ready = false;
}

void courier_rest(struct courier *courier, const struct hearsay_error *trouble)
{
    courier_report(courier, trouble);
    outbox_rewind(&courier->outbox);
    courier->errand_id = 0;
    courier->phase = PHASE_RESTING;
    courier->rest_ms = courier->rest_ms ? 2 * courier->rest_ms : FIRST_REST_MS;
    if (courier->rest_ms > LONGEST_REST_MS)
        courier->rest_ms = LONGEST_REST_MS;
    courier->resume_ms = client_now_ms() + courier->rest_ms;
}

void courier_hang_up(struct courier *courier, const struct hearsay_error *trouble)
{
    link_reset(&courier->link);
    courier_rest(courier, trouble);
}

struct parcel *courier_load_in_doubt(const struct courier *courier)
{
    struct parcel *first = courier->outbox.first;
    return first && first->was_sent && first->opens_timeline ? first : NULL;
}

static struct pack *start_errand(struct courier *courier, const char *method)
{
    struct pack *out = &courier->link.out;
    courier->errand_id = ++courier->last_id;
    courier->errand_covers = courier->outbox.sent_seq;
    courier->errand_ms = courier->life_ms = client_now_ms();
    wire_pack_head(out, courier->errand_id);
    pack_string(out, method);
    pack_array(out, 1);
    return out;
}

static void start_sync(struct courier *courier)
{
    struct pack_map args = pack_map(start_errand(courier, "sync"));
    if (courier->receipt[0])
        pack_string(pack_key(&args, "receipt"), courier->receipt);
}

// On a socket that is still open, the answer also marks the end of the last pass's refusals. It
// names no timeline, because a refusal would not say who began the new one, or what is lost.
static void greet(struct courier *courier)
{
    wire_pack_greeting(start_errand(courier, "hello"), &courier->options, courier->client,
                       courier->receipt);
    courier->phase = PHASE_GREETING;
}

static void dial(struct courier *courier, int wait_ms)
{
    struct hearsay_error error;
    int outcome = dialer_step(&courier->dialer, wait_ms, &error);
    if (outcome == DIALER_FAILED)
        courier_rest(courier, &error);
    if (outcome < 0)
        return;
    courier->link.socket = outcome;
    greet(courier);
}

// With nothing to confirm, a `sync` still shows whether the daemon is alive.
static int64_t sync_interval_ms(const struct courier *courier, bool held_up)
{
    const struct outbox *outbox = &courier->outbox;
    bool unconfirmed = outbox->sent_seq > outbox->durable_seq;
    bool pressing = held_up || courier->hurried || outbox->bytes > outbox->max_bytes / 4;
    if (unconfirmed && pressing && !courier->sync_failed)
        return 0;
    return unconfirmed || !courier->ready ? SYNC_MS : courier->options.timeout_ms / 3;
}

static void fill(struct courier *courier)
{
    struct link *link = &courier->link;
    if (courier->phase != PHASE_STREAMING || link_unsent(link) > 0)
        return;
    struct parcel *parcel = NULL;
    while (link_unsent(link) < BATCH_BYTES && (parcel = outbox_next(&courier->outbox))) {
        if (parcel == courier_load_in_doubt(courier) && !parcel->id)
            courier->timeline_before_load = courier->timeline;
        parcel->id = parcel->wants_answer ? ++courier->last_id : 0;
        wire_pack_head(&link->out, parcel->id);
        pack_raw(&link->out, (struct text){parcel->call, parcel->size});
    }
    bool held_up = !parcel && courier->outbox.unsent;
    if (!courier->errand_id &&
        client_now_ms() - courier->errand_ms >= sync_interval_ms(courier, held_up))
        start_sync(courier);
}

// False once there is no more to do for now.
static bool exchange(struct courier *courier, int wait_ms)
{
    struct link *link = &courier->link;
    struct hearsay_error error;
    fill(courier);
    uint64_t received = link->received_bytes, sent = link->sent_bytes;
    enum link_outcome outcome = link_exchange(link, wait_ms, &error);
    // A socket's buffer takes a trickle from anybody, but only a live daemon clears a backlog.
    if (link->received_bytes > received || (link->sent_bytes > sent && link_unsent(link) > 0))
        courier->life_ms = client_now_ms();
    if (outcome == LINK_SILENT && (courier->errand_id || link_unsent(link) > 0) &&
        client_now_ms() - courier->life_ms > courier->options.timeout_ms)
        link_time_out(link, &error);
    for (struct message message; link_take(link, &message, &error);) {
        courier_take(courier, &message);
        if (link->socket < 0)
            return false;
    }
    if (link->socket < 0)
        courier_hang_up(courier, &error);
    return link->socket >= 0 && outcome == LINK_MOVED;
}

void courier_pump(struct courier *courier, int wait_ms)
{
    courier->unpumped_bytes = 0;
    if (courier->phase == PHASE_RESTING && client_now_ms() >= courier->resume_ms) {
        if (courier->link.socket >= 0)
            greet(courier);
        else
            courier->phase = PHASE_DIALING;
    }
    if (courier->phase == PHASE_DIALING)
        dial(courier, wait_ms);
    else if (courier->link.socket < 0 && wait_ms > 0)
        poll(NULL, 0, wait_ms);
    for (int i = 0; i < EXCHANGES_A_PUMP && courier->link.socket >= 0; i++) {
        if (!exchange(courier, i == 0 ? wait_ms : 0))
            break;
    }
}
