// Lets the tests work libhearsay from outside, as they must under Wine: each command and its reply
// is a MessagePack list, on standard input and output.
#include "client/lib/hearsay.h"
#include "proto/frame.h"
#include "proto/pack.h"

#include <fcntl.h>
#include <unistd.h>

static struct hearsay *client;

// NULL for nil.
static const char *take_string(struct cursor *words, char string[256])
{
    struct token token = cursor_take(words);
    if (!token_is_string(&token))
        return NULL;
    snprintf(string, 256, "%.*s", (int)token.size, token.bytes);
    return string;
}

static double take_number(struct cursor *words)
{
    struct token token = cursor_take(words);
    double number = 0;
    token_number(&token, &number);
    return number;
}

// The last client is left as it is, because closing it would wait for a daemon that is gone.
static bool open_client(struct cursor *words)
{
    char address[256], token[256];
    struct hearsay_options options = {.address = take_string(words, address)};
    options.timeout_ms = (int)(1000 * take_number(words));
    options.queue_bytes = (size_t)take_number(words);
    options.token = take_string(words, token);
    client = hearsay_open(&options, NULL);
    return client != NULL;
}

static void pack_notice(struct pack *out, const struct hearsay_notice *notice)
{
    static const char *const kinds[] = {"answered",    "refused", "learned", "ready",
                                        "interrupted", "stale",   "lost"};
    struct pack_map map = pack_map(out);
    pack_string(pack_key(&map, "kind"), kinds[notice->kind]);
    pack_int(pack_key(&map, "request"), (int64_t)notice->request);
    pack_string(pack_key(&map, "code"), notice->error.code);
    pack_string(pack_key(&map, "message"), notice->error.message);
    pack_int(pack_key(&map, "seq"), (int64_t)notice->error.seq);
    if (notice->error.text[0])
        pack_string(pack_key(&map, "text"), notice->error.text);
    else
        pack_nil(pack_key(&map, "text"));
    if (notice->value)
        pack_raw(pack_key(&map, "value"), (struct text){notice->value, notice->value_size});
}

static void pack_outcome(struct pack *out, bool went_well)
{
    if (went_well)
        pack_nil(out);
    else
        pack_string(out, hearsay_last_error(client)->code);
}

static void post(struct text command, struct cursor *words, struct pack *out)
{
    char method[256];
    take_string(words, method);
    struct text args = cursor_skip(words);
    const void *result;
    size_t size;
    if (text_is(command, "request"))
        pack_int(out, (int64_t)hearsay_request_packed(client, method, args.data, args.size));
    else if (text_is(command, "send"))
        pack_outcome(out, hearsay_send_packed(client, method, args.data, args.size));
    else
        pack_outcome(out,
                     hearsay_call_packed(client, method, args.data, args.size, &result, &size));
}

// False if the command failed, and has no way to say so.
static bool obey(struct cursor words, struct pack *out)
{
    cursor_take(&words);
    struct token name = cursor_take(&words);
    struct text command = token_text(&name);
    if (text_is(command, "send") || text_is(command, "request") || text_is(command, "call")) {
        post(command, &words, out);
    } else if (text_is(command, "poll")) {
        struct pack_list notices = pack_list(out);
        for (struct hearsay_notice notice; hearsay_poll(client, &notice);)
            pack_notice(pack_item(&notices), &notice);
    } else if (text_is(command, "queued")) {
        pack_int(out, (int64_t)hearsay_get_status(client).queued);
    } else if (text_is(command, "join_timeline")) {
        hearsay_join_timeline(client);
        pack_nil(out);
    } else if (text_is(command, "close")) {
        hearsay_close(client);
        pack_nil(out);
    } else {
        pack_nil(out);
        return text_is(command, "open") ? open_client(&words)
                                        : text_is(command, "sync") && hearsay_sync(client);
    }
    return true;
}

int main(void)
{
#ifdef _WIN32
    setmode(STDIN_FILENO, O_BINARY);
    setmode(STDOUT_FILENO, O_BINARY);
#endif
    static char input[1 << 20];
    struct pack reply;
    pack_init(&reply);
    size_t size = 0;
    for (ssize_t got;
         (got = read(STDIN_FILENO, input + size, (unsigned)(sizeof input - size))) > 0;) {
        size += (size_t)got;
        struct text command = {input, size};
        if (frame_scan(&(struct frame_scanner){0}, command, sizeof input) == FRAME_PARTIAL)
            continue;
        pack_truncate(&reply, 0);
        pack_array(&reply, 1);
        if (!obey(cursor_over(command), &reply))
            return 1;
        fwrite(reply.buffer.data, 1, reply.buffer.size, stdout);
        fflush(stdout);
        size = 0;
    }
    return 0;
}
