#include "server/daemon/health.h"

#include "proto/address.h"
#include "proto/frame.h"
#include "proto/pack.h"
#include "proto/token_file.h"

#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

#define PATIENCE_SECONDS 3

struct probe {
    const char *address;
    int socket;
    char reply[32768];
    size_t reply_size;
    struct text state, reason;
    struct rpc_error error;
};

static bool fail(struct probe *probe, const char *problem)
{
    return rpc_fail(&probe->error, RPC_BAD_REQUEST, NULL, "%s: %s", probe->address, problem);
}

static bool connect_to(struct probe *probe, const struct address *address)
{
    struct timeval patience = {PATIENCE_SECONDS};
    probe->socket = socket(address->socket.ss_family, SOCK_STREAM, 0);
    if (probe->socket < 0)
        return fail(probe, strerror(errno));
    setsockopt(probe->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(probe->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(probe->socket, (const struct sockaddr *)&address->socket, address->size) == 0)
        return true;
    fail(probe, strerror(errno));
    close(probe->socket);
    return false;
}

// Reads until the daemon closes the connection, which it does once we have.
static bool converse(struct probe *probe, struct text request)
{
    struct address addresses[ADDRESS_MAX_RESULTS];
    size_t count = address_resolve(probe->address, addresses, &probe->error);
    bool connected = false;
    for (size_t i = 0; i < count && !connected; i++)
        connected = connect_to(probe, &addresses[i]);
    if (!connected)
        return false;
    ssize_t size = send(probe->socket, request.data, request.size, MSG_NOSIGNAL);
    shutdown(probe->socket, SHUT_WR);
    while (size > 0) {
        size = recv(probe->socket, probe->reply + probe->reply_size,
                    sizeof probe->reply - probe->reply_size, 0);
        probe->reply_size += size > 0 ? (size_t)size : 0;
    }
    bool answered = size == 0 || fail(probe, errno == EAGAIN ? "no answer came" : strerror(errno));
    close(probe->socket);
    return answered;
}

static void add_request(struct pack *out, const char *method, const char *token)
{
    pack_array(out, 4);
    pack_int(out, MESSAGE_REQUEST);
    pack_int(out, 0);
    pack_string(out, method);
    struct pack_map args = pack_map(out);
    if (token)
        pack_string(pack_key(&args, "token"), token);
}

static struct text text_at(struct text map, const char *key)
{
    struct text encoded = cursor_lookup(map, key);
    if (encoded.size == 0)
        return text_of("");
    struct cursor cursor = cursor_over(encoded);
    struct token token = cursor_take(&cursor);
    return token_is_string(&token) ? token_text(&token) : text_of("");
}

static bool read_answers(struct probe *probe)
{
    for (struct text rest = {probe->reply, probe->reply_size}; probe->state.size == 0;) {
        struct frame_scanner scanner = {0};
        struct message answer;
        if (frame_scan(&scanner, rest, sizeof probe->reply) != FRAME_WHOLE ||
            !frame_open((struct text){rest.data, scanner.size}, &answer))
            return fail(probe, "that is not hearsayd's MessagePack port");
        if (answer.kind != MESSAGE_RESPONSE) { // it has no room for another connection
            struct cursor params = cursor_over(answer.body);
            cursor_take(&params);
            answer.body = cursor_skip(&params);
        } else if (text_at(answer.error, "code").size > 0)
            return fail(probe, "it needs its token; give --token-file");
        probe->state = text_at(answer.body, "state");
        probe->reason = text_at(answer.body, "reason");
        rest = (struct text){rest.data + scanner.size, rest.size - scanner.size};
    }
    return true;
}

static bool ask(struct probe *probe, const char *token_file)
{
    char token[TOKEN_MAX_BYTES + 1];
    if (token_file && !token_file_read(token_file, token, &probe->error))
        return false;
    struct pack requests;
    pack_init(&requests);
    add_request(&requests, "hello", token_file ? token : NULL);
    add_request(&requests, "status", NULL);
    bool answered = converse(probe, pack_bytes(&requests));
    pack_close(&requests);
    return answered && read_answers(probe);
}

bool health_probe(const struct options *options)
{
    struct probe probe = {options->listen[0]};
    const char *token_file = options->token_file ? options->token_file : options->admin_token_file;
    if (!ask(&probe, token_file)) {
        fprintf(stderr, "hearsayd: %s\n", probe.error.message);
        return false;
    }
    text_print_escaped(stdout, probe.state, false);
    putchar('\n');
    if (probe.reason.size > 0) {
        fputs("writes are being refused: ", stdout);
        text_print_escaped(stdout, probe.reason, false);
        putchar('\n');
    }
    // A restart would cure no refusal, and could lose the writes that wait for a failing disk.
    return !text_is(probe.state, "stopping");
}
