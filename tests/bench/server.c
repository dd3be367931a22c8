#include "tests/bench/server.h"

#include "server/service/metrics.h"
#include "tests/bench/redis.h"

#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_SECONDS 600

int bind_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int bound = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(bound, (struct sockaddr *)&address, size) == 0 &&
            getsockname(bound, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return bound;
}

bool server_is_redis(const struct server *server)
{
    return server->kind == REDIS_EVERYSEC || server->kind == REDIS_ALWAYS || server->kind == VALKEY;
}

const char *server_name(enum server_kind kind)
{
    static const char *const names[] = {"Hearsay", "Redis",          "Valkey",
                                        "SQLite",  "Decoding alone", "Redis"};
    return names[kind];
}

bool server_is_installed(enum server_kind kind)
{
    if (kind != VALKEY)
        return true;
    pid_t probe = process_start((const char *[]){"valkey-server", "--version", NULL}, "/dev/null");
    return process_stop(probe, 0) == 0;
}

// By its own log, so that a stranger who took the port meanwhile is never sent anything.
static void launch(struct daemon *daemon, const char *const *argv)
{
    daemon->pid = process_start(argv, daemon->log.text);
    for (double began = now_seconds(); !daemon_logged(daemon, SERVER_READY); sleep_ms(2)) {
        if (waitpid(daemon->pid, NULL, WNOHANG) != 0 || now_seconds() - began > PATIENCE_SECONDS)
            give_up(read_file(daemon->log.text, NULL), argv[0], 0);
    }
}

// No snapshots, and no rewrites but those asked for: Redis is charged for the log alone.
static void start_redis(struct daemon *daemon, const char *program, const char *fsync)
{
    int port;
    close(bind_loopback(&port));
    launch(daemon,
           (const char *[]){program, "--bind", "127.0.0.1", "--port", path_of("%d", port).text,
                            "--dir", daemon->data.text, "--appendonly", "yes", "--appendfsync",
                            fsync, "--save", "", "--auto-aof-rewrite-percentage", "0", NULL});
    daemon->tcp = path_of("127.0.0.1:%d", port);
    // Valkey's packages often bring that name too.
    if (strcmp(program, "redis-server") == 0 && daemon_logged(daemon, "Valkey version"))
        give_up("it is Valkey, so put Redis ahead of it on the PATH", program, 0);
}

static void start_sink(struct daemon *daemon, bool stores)
{
    struct path database = path_of("%s/events.db", daemon->data.text);
    launch(daemon, (const char *[]){BIN_DIR "/hearsay-bench", "--sink",
                                    stores ? database.text : NULL, NULL});
    char *log = read_file(daemon->log.text, NULL);
    daemon->tcp = path_of("127.0.0.1:%ld", strtol(log, NULL, 10));
    free(log);
}

void server_start(struct server *server)
{
    struct daemon *daemon = &server->daemon;
    daemon_prepare(daemon);
    mkdir(daemon->data.text, 0700);
    if (server->kind == HEARSAY)
        daemon_start(daemon);
    else if (server_is_redis(server))
        start_redis(daemon, server->kind == VALKEY ? "valkey-server" : "redis-server",
                    server->kind == REDIS_ALWAYS ? "always" : "everysec");
    else
        start_sink(daemon, server->kind == SQLITE);
    server->feed = peer_connect(daemon->tcp.text);
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(server->feed->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (server_is_redis(server))
        redis_send(server->feed, "CLIENT REPLY OFF");
    else
        call(server->feed, "hello", "{'client': 'bench'}");
    server->empty_resident = process_bytes(daemon->pid, "VmRSS");
}

void server_halt(struct server *server, int signal)
{
    peer_close(server->feed);
    REQUIRE(process_stop(server->daemon.pid, signal) == 0 || signal == SIGKILL);
}

void server_remove(struct server *server)
{
    server_halt(server, SIGKILL);
    remove_tree(server->daemon.folder.text);
}

void server_send(struct server *server, const struct stream *stream, size_t from, size_t to)
{
    struct text bytes =
        stream_chunks(stream, server_is_redis(server) ? WIRE_REDIS : WIRE_MSGPACK, from, to);
    REQUIRE(send_all(server->feed->socket, bytes.data, bytes.size));
}

void server_pour(const struct server *server, struct text notifications)
{
    struct peer *peer = peer_connect(server->daemon.tcp.text);
    struct pollfd watch = {peer->socket, POLLIN | POLLOUT};
    for (ssize_t received = 1; received > 0;) {
        REQUIRE(poll(&watch, 1, PATIENCE_SECONDS * 1000) == 1);
        char unwanted[65536];
        if (watch.revents != POLLOUT) {
            received = recv(peer->socket, unwanted, sizeof unwanted, 0);
        } else if (notifications.size > 0) {
            ssize_t sent = send(peer->socket, notifications.data, notifications.size,
                                MSG_DONTWAIT | MSG_NOSIGNAL);
            REQUIRE(sent > 0);
            notifications =
                (struct text){notifications.data + sent, notifications.size - (size_t)sent};
        } else {
            shutdown(peer->socket, SHUT_WR);
            watch.events = POLLIN;
        }
    }
    REQUIRE(watch.events == POLLIN);
    peer_close(peer);
}

int64_t server_count_refusals(const struct server *server)
{
    json_t *errors = at(call(server->feed, "status", "{}"), "errors");
    int64_t count = 0;
    for (void *each = json_object_iter(errors); each; each = json_object_iter_next(errors, each))
        count += json_integer_value(json_object_iter_value(each));
    return count;
}

void server_sync(struct server *server)
{
    struct peer *feed = server->feed;
    if (server_is_redis(server)) {
        pack_command(&feed->out, "CLIENT REPLY ON");
        redis_call(feed, "CLIENT REPLY OFF");
        return;
    }
    call(feed, "sync", "{}");
    if (json_array_size(feed->notifications) > 0)
        give_up(spell(at(feed->notifications, "0")), __FILE__, __LINE__);
}

void server_end_day(struct server *server, const struct stream *stream)
{
    if (server->kind == HEARSAY) {
        call(server->feed, "advance", "{'t': %" PRId64 "}", stream->life.t);
        call(server->feed, "stats", "{}"); // which waits for the night's sweep
    }
    server_sync(server);
}

void server_take(struct server *server, const struct stream *stream)
{
    server_send(server, stream, 0, SIZE_MAX);
    server_end_day(server, stream);
}

static double journal_lag(const struct server *server)
{
    if (server->kind != HEARSAY)
        return 0;
    return json_number_value(at(call(server->feed, "status", "{}"), "journal_lag_bytes"));
}

void server_await_idle(const struct server *server)
{
    for (double began = now_seconds();;) {
        double cpu = server_cpu_seconds(server);
        sleep_ms(40);
        if (server_cpu_seconds(server) - cpu < 0.001 && journal_lag(server) == 0)
            return;
        REQUIRE(now_seconds() - began < PATIENCE_SECONDS);
    }
}

void server_live_until(struct server *server, struct stream *stream, int day)
{
    for (int today = (int)(stream->life.t / SIM_DAY); today < day; today++) {
        stream_clear(stream);
        stream_extend(stream, today + 1);
        server_send(server, stream, 0, SIZE_MAX);
    }
    server_end_day(server, stream);
    server_await_idle(server);
}

static int64_t count_events(struct server *server)
{
    if (server->kind == HEARSAY)
        return integer_at(call(server->feed, "sync", "{}"), "last_seq");
    if (!server_is_redis(server))
        return integer_at(call(server->feed, "status", "{}"), "events");
    return redis_count_entries(server->daemon.tcp.text);
}

void server_require_events(struct server *server, int64_t events)
{
    server_sync(server);
    int64_t taken = count_events(server);
    if (taken != events)
        give_up(path_of("it took %" PRId64 " of %" PRId64 " events", taken, events).text, "server",
                (int)server->kind);
}

double server_longest_turn_since(const struct server *server, int64_t log_offset)
{
    char *log = read_file(server->daemon.log.text, NULL);
    double longest = METRICS_TURN_LEAST_MS;
    for (const char *at = log + log_offset; (at = strstr(at, METRICS_TURN_LINE));)
        longest = fmax(longest, strtod(at += strlen(METRICS_TURN_LINE), NULL));
    free(log);
    return longest;
}

double server_cpu_seconds(const struct server *server)
{
    return process_cpu_seconds(server->daemon.pid);
}

double server_resident_growth(const struct server *server)
{
    return (double)(process_bytes(server->daemon.pid, "VmRSS") - server->empty_resident);
}

static int64_t tree_bytes;

static int add_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)walk;
    // The reserve for a full disk holds nothing.
    tree_bytes += kind == FTW_F && !strstr(path, "-reserve") ? status->st_size : 0;
    return 0;
}

double server_file_bytes(const struct server *server)
{
    tree_bytes = 0;
    REQUIRE(nftw(server->daemon.data.text, add_file, 16, FTW_PHYS) == 0);
    return (double)tree_bytes;
}
