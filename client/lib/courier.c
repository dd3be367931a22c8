// The courier as the game sees it.
#include "client/lib/courier.h"

#include "proto/methods.h"

#define DEFAULT_TIMEOUT_MS 10000
#define DEFAULT_QUEUE_BYTES ((size_t)16 << 20)
// A busy tick sends as it goes, because one socket's buffer may not hold all of it.
#define PUMP_BYTES ((size_t)64 << 10)
// The daemon does not say which message was too large for it, so the likely ones go alone.
#define ALONE_BYTES ((size_t)1 << 20)
#define WAIT_STEP_MS 5

static bool copy_option(const char **option)
{
    return !*option || (*option = strdup(*option));
}

struct courier *courier_open(const struct hearsay_options *options, struct hearsay_error *error)
{
    struct courier *courier = calloc(1, sizeof *courier);
    if (!courier) {
        client_fail(error, "connection", "out of memory");
        return NULL;
    }
    struct hearsay_options *own = &courier->options;
    *own = *options;
    bool copied = copy_option(&own->address);
    copied &= copy_option(&own->world);
    copied &= copy_option(&own->token);
    if (own->timeout_ms <= 0)
        own->timeout_ms = DEFAULT_TIMEOUT_MS;
    courier->outbox.max_bytes = own->queue_bytes ? own->queue_bytes : DEFAULT_QUEUE_BYTES;
    courier->dialer = dialer_to(own);
    courier->interests = json_object();
    courier->timeline = HEARSAY_UNSET;
    link_init(&courier->link);
    pack_init(&courier->scratch);
    if (((copied && courier->interests) || client_fail(error, "connection", "out of memory")) &&
        client_make_name(courier->client, error))
        return courier;
    courier_close(courier);
    return NULL;
}

void courier_close(struct courier *courier)
{
    dialer_cancel(&courier->dialer);
    link_reset(&courier->link);
    outbox_clear(&courier->outbox);
    inbox_close(&courier->inbox);
    json_decref(courier->interests);
    pack_close(&courier->scratch);
    free((char *)courier->options.address);
    free((char *)courier->options.world);
    free((char *)courier->options.token);
    free(courier);
}

bool courier_fail_as_stale(struct hearsay_error *error)
{
    return client_fail(error, "stale_timeline",
                       "somebody else has loaded, dropped or restored the world; once the game has "
                       "gone back too, call hearsay_join_timeline");
}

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
            (text_is(name, "world") && strcmp(method, "drop") != 0))
            return client_fail(error, "bad_request",
                               "the connection sets a write's `%.*s`, so leave it out",
                               TEXT_QUOTE(name));
    }
    return true;
}

static bool opens_timeline(const struct courier *courier, const char *method, struct text args)
{
    return strcmp(method, "load") == 0 ||
           (strcmp(method, "drop") == 0 && wire_names_world(args, courier->options.world));
}

static struct parcel *wrap(struct courier *courier, const char *method, struct text args,
                           uint64_t seq)
{
    wire_pack_call(&courier->scratch, method, args, seq);
    struct text call = pack_bytes(&courier->scratch);
    struct parcel *parcel = outbox_add(&courier->outbox, call);
    pack_truncate(&courier->scratch, 0);
    if (call.size > ALONE_BYTES)
        pack_close(&courier->scratch);
    if (!parcel)
        return NULL;
    parcel->seq = seq;
    parcel->opens_timeline = opens_timeline(courier, method, args);
    parcel->wants_answer = !seq || parcel->opens_timeline;
    parcel->alone = parcel->opens_timeline || call.size > ALONE_BYTES;
    return parcel;
}

bool courier_post(struct courier *courier, const char *method, struct text args, uint64_t *last_seq,
                  uint64_t *request, struct hearsay_error *error)
{
    bool write = is_write(method, !request);
    if (courier->phase == PHASE_STALE)
        return courier_fail_as_stale(error);
    if (strcmp(method, "hello") == 0)
        return client_fail(error, "bad_request", "the connection says `hello` by itself");
    if (write && !check_routing(method, args, error))
        return false;
    bool unread = request && inbox_is_full(&courier->inbox);
    struct parcel *parcel = unread ? NULL : wrap(courier, method, args, write ? *last_seq + 1 : 0);
    if (!parcel) {
        courier->overflows++;
        return client_fail(error, "overflow", "this `%.32s` was dropped, because %s", method,
                           unread ? "too many notices are waiting for hearsay_poll"
                                  : "the queue is full of messages that the daemon has not taken");
    }
    *last_seq += write;
    if (request) {
        parcel->wants_answer = true;
        *request = parcel->request = ++courier->last_request;
    }
    courier->unpumped_bytes += parcel->size;
    if (courier->unpumped_bytes >= PUMP_BYTES)
        courier_pump(courier, 0);
    return true;
}

// One pump for each loop of polls, so that the loop ends however much keeps arriving.
bool courier_poll(struct courier *courier, struct hearsay_notice *notice)
{
    struct inbox *inbox = &courier->inbox;
    free(inbox->opened);
    if (!courier->draining)
        courier_pump(courier, 0);
    inbox->opened = inbox_take(inbox, 0);
    courier->draining = inbox->opened != NULL;
    if (inbox->opened)
        letter_read(inbox->opened, notice);
    return courier->draining;
}

void courier_join_timeline(struct courier *courier)
{
    if (courier->phase != PHASE_STALE)
        return;
    // The daemon may be holding back the old name's writes, for one that has been thrown away.
    size_t size = strcspn(courier->client, ".");
    snprintf(courier->client + size, sizeof courier->client - size, ".%x", ++courier->joins);
    courier->receipt[0] = '\0';
    courier->timeline = HEARSAY_UNSET;
    courier->phase = PHASE_DIALING;
}

static bool wait_a_little(struct courier *courier, int64_t began_ms, struct hearsay_error *error)
{
    if (client_now_ms() - began_ms >= courier->options.timeout_ms)
        return client_fail(error, "timeout", "the daemon was not done within %d ms%s%s",
                           courier->options.timeout_ms, courier->trouble.code[0] ? ": " : "",
                           courier->trouble.message);
    courier->hurried = true;
    courier_pump(courier, WAIT_STEP_MS);
    courier->hurried = false;
    return true;
}

bool courier_drain(struct courier *courier, struct hearsay_error *error)
{
    for (int64_t began_ms = client_now_ms(); courier->outbox.first;) {
        if (!wait_a_little(courier, began_ms, error))
            return false;
    }
    return courier->phase != PHASE_STALE || courier_fail_as_stale(error);
}

struct letter *courier_await(struct courier *courier, uint64_t request, struct hearsay_error *error)
{
    int64_t began_ms = client_now_ms();
    struct letter *letter;
    while (!(letter = inbox_take(&courier->inbox, request))) {
        if (!wait_a_little(courier, began_ms, error))
            return NULL;
    }
    if (letter->kind == HEARSAY_ANSWERED)
        return letter;
    wire_read_error((struct text){letter->content, letter->size}, error);
    free(letter);
    return NULL;
}
