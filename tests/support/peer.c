#include "tests/support/peer.h"

#include "tests/support/rig.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/socket.h>
#include <unistd.h>

// Only so that a hang becomes a failure.
#define PATIENCE_SECONDS 120

static json_t *kept;

json_t *keep(json_t *value)
{
    if (!kept)
        kept = json_array();
    json_array_append_new(kept, value);
    return value;
}

json_t *parse(const char *format, ...)
{
    char *text;
    va_list values;
    va_start(values, format);
    REQUIRE(vasprintf(&text, format, values) >= 0);
    va_end(values);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_error_t problem;
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
    if (!value)
        fprintf(stderr, "%s in %s\n", problem.text, text);
    REQUIRE(value);
    free(text);
    return keep(value);
}

const char *spell(const json_t *value)
{
    char *text = value ? json_spell(value, 0) : NULL;
    json_t *copy = keep(json_string(text ? text : "(nothing)"));
    free(text);
    return json_string_value(copy);
}

static struct peer *peer_new(int socket, struct rig *rig)
{
    struct peer *peer = calloc(1, sizeof *peer);
    REQUIRE(peer);
    *peer = (struct peer){.socket = socket, .rig = rig, .notifications = keep(json_array())};
    pack_init(&peer->out);
    pack_init(&peer->in);
    return peer;
}

struct peer *peer_connect(const char *address)
{
    int socket = connect_to(address);
    REQUIRE(socket >= 0);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return peer_new(socket, NULL);
}

struct peer *peer_in(struct rig *rig)
{
    return peer_new(-1, rig);
}

void peer_close(struct peer *peer)
{
    if (peer->socket >= 0)
        close(peer->socket);
    pack_close(&peer->out);
    pack_close(&peer->in);
    free(peer);
}

static void pack_call(struct pack *out, const char *method, const json_t *args)
{
    pack_string(out, method);
    pack_array(out, 1);
    pack_json(out, args);
}

void peer_notify(struct peer *peer, const char *method, const json_t *args)
{
    pack_array(&peer->out, 3);
    pack_int(&peer->out, MESSAGE_NOTIFICATION);
    pack_call(&peer->out, method, args);
}

int64_t peer_request(struct peer *peer, const char *method, const json_t *args)
{
    pack_array(&peer->out, 4);
    pack_int(&peer->out, MESSAGE_REQUEST);
    pack_int(&peer->out, ++peer->last_id);
    pack_call(&peer->out, method, args);
    return peer->last_id;
}

bool peer_flush(struct peer *peer)
{
    struct text bytes = pack_bytes(&peer->out);
    pack_truncate(&peer->out, 0);
    if (!peer->rig)
        return send_all(peer->socket, bytes.data, bytes.size);
    REQUIRE(rig_feed(peer->rig, bytes) == bytes.size);
    return true;
}

static bool fill(struct peer *peer)
{
    if (peer->in_offset == pack_bytes(&peer->in).size) {
        peer->in_offset = 0;
        pack_truncate(&peer->in, 0);
    }
    if (peer->rig) {
        struct pack *answers = &peer->rig->session.out;
        while (pack_bytes(answers).size == 0)
            REQUIRE(rig_step(peer->rig));
        pack_raw(&peer->in, pack_bytes(answers));
        pack_truncate(answers, 0);
        return true;
    }
    char chunk[65536];
    ssize_t size = recv(peer->socket, chunk, sizeof chunk, 0);
    REQUIRE(size >= 0 || errno == ECONNRESET || errno == EPIPE);
    if (size > 0)
        pack_raw(&peer->in, (struct text){chunk, (size_t)size});
    return size > 0;
}

json_t *peer_receive(struct peer *peer)
{
    struct frame_scanner scanner = {0};
    for (;;) {
        struct text input = pack_bytes(&peer->in);
        if (input.size > 0)
            input = (struct text){input.data + peer->in_offset, input.size - peer->in_offset};
        enum frame_status status = frame_scan(&scanner, input, (size_t)1 << 30);
        if (status == FRAME_WHOLE) {
            peer->in_offset += scanner.size;
            return keep(json_from_packed((struct text){input.data, scanner.size}));
        }
        REQUIRE(status == FRAME_PARTIAL);
        if (!fill(peer))
            return NULL;
    }
}

json_t *peer_await(struct peer *peer, int64_t id)
{
    peer_flush(peer);
    for (json_t *message; (message = peer_receive(peer));) {
        if (integer_at(message, "0") == MESSAGE_NOTIFICATION)
            json_array_append(peer->notifications, at(message, "2.0"));
        else if (integer_at(message, "1") == id && json_is_null(at(message, "2")))
            return at(message, "3");
        else if (integer_at(message, "1") == id)
            return keep(json_pack("{s:O}", "error", at(message, "2")));
    }
    return NULL;
}

json_t *peer_call(struct peer *peer, const char *method, const json_t *args)
{
    return peer_await(peer, peer_request(peer, method, args));
}

json_t *require_result(json_t *answer, const char *file, int line)
{
    if (!answer || at(answer, "error"))
        give_up(spell(answer), file, line);
    return answer;
}

json_t *at(const json_t *value, const char *path)
{
    size_t size = strcspn(path, ".");
    json_t *next = json_is_array(value)
                       ? json_array_get(value, strtoul(path, NULL, 10))
                       : json_object_get(value, path_of("%.*s", (int)size, path).text);
    return path[size] ? at(next, path + size + 1) : next;
}

int64_t integer_at(const json_t *value, const char *path)
{
    if (!json_is_integer(at(value, path)))
        give_up(spell(value), path, 0);
    return json_integer_value(at(value, path));
}

const char *string_at(const json_t *value, const char *path)
{
    const char *string = json_string_value(at(value, path));
    return string ? string : "";
}

const char *digest_of(struct peer *peer, const char *world)
{
    const char *digest = string_at(call(peer, "digest", "{'world': '%s'}", world), "digest");
    REQUIRE(*digest);
    return digest;
}
