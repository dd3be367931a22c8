// How long a write takes to reach the disk by itself, and how long a flood holds up a query.
#include "tests/bench/report.h"

#include <pthread.h>
#include <stdatomic.h>

struct flood {
    struct server server;
    struct stream stream;
    atomic_bool over;
};

// No `sync`: `hello` only reports what is on disk, and does not hurry it there.
static void probe(struct peer *peer, int seq, struct samples *query, struct samples *disk)
{
    double began = now_seconds();
    call(peer, "do", "{'actor': 'probe', 'task': 'Probe', 'seq': %d}", seq);
    while (integer_at(call(peer, "hello", "{}"), "last_seq") < seq)
        sleep_ms(1);
    samples_add(disk, (now_seconds() - began) * 1e3);
    began = now_seconds();
    call(peer, "recall", "{'npc': 'probe'}");
    samples_add(query, (now_seconds() - began) * 1e3);
}

static void *send_flood(void *context)
{
    struct flood *flood = context;
    server_send(&flood->server, &flood->stream, 0, SIZE_MAX);
    flood->over = true;
    return NULL;
}

static void report(const struct trial *trial, const char *until, struct samples *quiet,
                   struct samples *busy)
{
    double worst[] = {samples_quantile(quiet, 1), samples_quantile(busy, 1)};
    report_row(TABLE_DELAYS, "%s | %s | %.2f | %.1f | %.2f | %.1f", trial->stream, until,
               samples_take_median(quiet), worst[0], samples_take_median(busy), worst[1]);
}

// The runs' samples are pooled.
void measure_delays(const struct trial *trial)
{
    struct samples quiet_query = {0}, quiet_disk = {0}, busy_query = {0}, busy_disk = {0};
    struct flood flood;
    stream_open(&flood.stream, &trial->plan, false);
    stream_extend(&flood.stream, trial->days);
    for (int run = 0; run < trial->runs; run++) {
        flood.server = (struct server){HEARSAY};
        flood.over = false;
        server_start(&flood.server);
        struct peer *peer = peer_connect(flood.server.daemon.tcp.text);
        call(peer, "hello", "{'client': 'probe'}");
        int seq = 0;
        for (double began = now_seconds();
             seq == 0 || now_seconds() - began < trial->quiet_seconds;)
            probe(peer, ++seq, &quiet_query, &quiet_disk);

        pthread_t thread;
        REQUIRE(pthread_create(&thread, NULL, send_flood, &flood) == 0);
        do {
            if (++seq % 40 == 0)
                peer_request(peer, "checkpoint", parse("{}"));
            probe(peer, seq, &busy_query, &busy_disk);
        } while (!flood.over);
        pthread_join(thread, NULL);
        peer_close(peer);
        server_require_events(&flood.server, flood.stream.events);
        server_remove(&flood.server);
    }
    report(trial, "A write is on disk, with no `sync`", &quiet_disk, &busy_disk);
    report(trial, "A query is answered", &quiet_query, &busy_query);
    stream_close(&flood.stream);
}
