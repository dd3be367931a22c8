// Feeds one stream to hearsayd and to Redis, and compares what each spends on it.
// Usage: hearsay-bench [NPCS [DAYS [RUNS]]]
#include "tests/bench/delays.h"
#include "tests/bench/meter.h"
#include "tests/bench/town.h"
#include "tests/support/daemon.h"
#include "tests/support/peer.h"

#include <inttypes.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

// Returns how many episodes are remembered at the end.
static int64_t run_hearsay(const struct streams *streams, double figures[MEASURE_COUNT])
{
    struct daemon daemon = {0};
    daemon_start(&daemon);
    struct peer *peer = peer_connect(daemon.tcp.text);
    call(peer, "hello", "{'client': 'bench'}");
    struct meter meter = meter_start(daemon.pid);
    REQUIRE(send_all(peer->socket, streams->hearsay.buffer.data, streams->hearsay.buffer.size));
    // `stats` waits for the last night's sweep, and `sync` for the journal.
    int64_t episodes = integer_at(call(peer, "stats", "{}"), "episodes");
    REQUIRE(integer_at(call(peer, "sync", "{}"), "last_seq") == streams->event_count);
    meter_read(&meter, streams->event_count, figures);
    REQUIRE(json_array_size(peer->notifications) == 0);
    peer_close(peer);
    daemon_stop(&daemon);
    remove_tree(daemon.folder.text);
    return episodes;
}

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(probe, (struct sockaddr *)&address, size) == 0 &&
            getsockname(probe, (struct sockaddr *)&address, &size) == 0);
    close(probe);
    return ntohs(address.sin_port);
}

// Each XADD is answered by one bulk string: a "$", and no "$" after it.
static void pump_redis(int socket, struct span commands, int64_t expected)
{
    static char replies[1 << 18];
    for (int64_t answered = 0; answered < expected;) {
        struct pollfd watch = {socket, (short)(POLLIN | (commands.size > 0 ? POLLOUT : 0)), 0};
        REQUIRE(poll(&watch, 1, 60000) == 1);
        if (watch.revents & POLLOUT) {
            ssize_t sent = send(socket, commands.data, commands.size, MSG_DONTWAIT | MSG_NOSIGNAL);
            REQUIRE(sent > 0);
            commands = (struct span){commands.data + sent, commands.size - (size_t)sent};
        }
        if (watch.revents & ~POLLOUT) {
            ssize_t size = recv(socket, replies, sizeof replies, 0);
            REQUIRE(size > 0);
            for (ssize_t i = 0; i < size; i++)
                answered += replies[i] == '$';
        }
    }
}

static void run_redis(const struct streams *streams, double figures[MEASURE_COUNT])
{
    struct path folder = scratch_folder();
    struct path port = path_of("%d", free_port());
    struct path log = path_of("%s/log", folder.text);
    // No snapshots and no rewrites: Redis is charged for the log alone.
    pid_t pid = process_start((const char *[]){"redis-server", "--bind", "127.0.0.1", "--port",
                                               port.text, "--dir", folder.text, "--appendonly",
                                               "yes", "--appendfsync", "everysec", "--save", "",
                                               "--auto-aof-rewrite-percentage", "0", NULL},
                              log.text);
    // Its own log, so that a stranger who took the port meanwhile is never sent anything.
    bool ready = false;
    for (double began = now_seconds(); !ready; sleep_ms(10)) {
        REQUIRE(now_seconds() - began < 30);
        char *text = read_file(log.text, NULL);
        ready = strstr(text, "Ready to accept") != NULL;
        free(text);
    }
    int socket = connect_to(path_of("127.0.0.1:%s", port.text).text);
    REQUIRE(socket >= 0);
    struct meter meter = meter_start(pid);
    pump_redis(socket, pack_bytes(&streams->redis), streams->event_count);
    meter_read(&meter, streams->event_count, figures);
    close(socket);
    process_stop(pid, SIGKILL);
    remove_tree(folder.text);
}

// Returns the CPU of one XADD, in ns.
static double compare(const struct life *life, int runs)
{
    static const char *const names[MEASURE_COUNT] = {"events a second", "server CPU, ns an event",
                                                     "resident growth, bytes"};
    struct streams streams;
    streams_init(&streams, life);
    double ours[MAX_RUNS][MEASURE_COUNT];
    double theirs[MAX_RUNS][MEASURE_COUNT];
    int64_t episodes = 0;
    for (int run = 0; run < runs; run++) {
        episodes = run_hearsay(&streams, ours[run]);
        run_redis(&streams, theirs[run]);
    }
    printf("\n%d NPCs, %d days, %s: %" PRId64 " events, median of %d runs\n", life->npcs,
           life->days, life->own_objects ? "objects of their own" : "shared objects",
           streams.event_count, runs);
    printf("  %-26s %12s %12s %16s\n", "", "Hearsay", "Redis", "Hearsay / Redis");
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        double hearsay = median_figure(ours, runs, measure);
        double redis = median_figure(theirs, runs, measure);
        printf("  %-26s %12.0f %12.0f %16.2f\n", names[measure], hearsay, redis, hearsay / redis);
    }
    printf("  Hearsay still remembers %" PRId64 " episodes, in %.0f resident bytes each.\n",
           episodes, median_figure(ours, runs, RESIDENT) / (double)episodes);
    if (!life->own_objects)
        measure_delays(&streams);
    fflush(stdout);
    streams_close(&streams);
    return median_figure(theirs, runs, CPU);
}

int main(int argc, char **argv)
{
    long settings[] = {10000, 5, 3};
    for (int i = 1; i < argc && i <= 3; i++)
        settings[i - 1] = strtol(argv[i], NULL, 10);
    if (argc > 4 || settings[0] < 1 || settings[0] > 1000000 || settings[1] < 1 ||
        settings[1] > 1000 || settings[2] < 1 || settings[2] > MAX_RUNS) {
        fputs("usage: ./run bench [NPCS [DAYS [RUNS]]], with at most 15 runs\n", stderr);
        return 2;
    }
    struct life life = {(int)settings[0], (int)settings[1], 1};
    double xadd_ns = compare(&life, (int)settings[2]);
    measure_town((int)settings[2], xadd_ns);
    life.own_objects = true;
    compare(&life, (int)settings[2]);
    return 0;
}
