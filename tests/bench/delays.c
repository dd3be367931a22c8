#include "tests/bench/delays.h"

#include "tests/support/daemon.h"
#include "tests/support/peer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#define MAX_SAMPLES 4096
#define QUIET_SAMPLES 100

struct flood {
    struct peer *peer;
    struct span bytes;
    atomic_bool over;
};

struct samples {
    double seconds[MAX_SAMPLES];
    size_t count;
};

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

static void report(const char *what, struct samples *samples)
{
    double median = median_of(samples->seconds, samples->count);
    printf("  %-44s %8.1f %8.1f %8zu\n", what, median * 1e3,
           samples->seconds[samples->count - 1] * 1e3, samples->count);
}

// No `sync`: `hello` only reports what is on disk, and does not hurry it there.
static void probe(struct peer *peer, int seq, struct samples *query, struct samples *disk)
{
    double began = now_seconds();
    call(peer, "do", "{'actor': 'probe', 'task': 'Probe', 'seq': %d}", seq);
    while (integer_at(call(peer, "hello", "{}"), "last_seq") < seq)
        sleep_ms(1);
    disk->seconds[disk->count++] = now_seconds() - began;
    began = now_seconds();
    call(peer, "recall", "{'npc': 'probe'}");
    query->seconds[query->count++] = now_seconds() - began;
}

static void *send_flood(void *context)
{
    struct flood *flood = context;
    REQUIRE(send_all(flood->peer->socket, flood->bytes.data, flood->bytes.size));
    flood->over = true;
    return NULL;
}

void measure_delays(const struct streams *streams)
{
    static struct samples quiet_query, quiet_disk, busy_query, busy_disk;
    struct daemon daemon = {0};
    daemon_start(&daemon);
    struct peer *peer = peer_connect(daemon.tcp.text);
    call(peer, "hello", "{'client': 'probe'}");
    int seq = 0;
    while (seq < QUIET_SAMPLES)
        probe(peer, ++seq, &quiet_query, &quiet_disk);

    struct flood flood = {peer_connect(daemon.tcp.text), pack_bytes(&streams->hearsay)};
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, send_flood, &flood) == 0);
    do {
        if (++seq % 40 == 0)
            peer_request(peer, "checkpoint", parse("{}"));
        probe(peer, seq, &busy_query, &busy_disk);
    } while (!flood.over && busy_disk.count < MAX_SAMPLES);
    pthread_join(thread, NULL);

    printf("\n  %-44s %8s %8s %8s\n", "Delays, in ms", "median", "worst", "samples");
    report("a write reaches the disk, when quiet", &quiet_disk);
    report("the same, through a flood and checkpoints", &busy_disk);
    report("a query is answered, when quiet", &quiet_query);
    report("the same, through a flood and checkpoints", &busy_query);
    peer_close(flood.peer);
    peer_close(peer);
    daemon_stop(&daemon);
}
