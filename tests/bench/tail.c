// The slowest answers under a steady stream of events, before and during a server's housekeeping.
#include "tests/bench/asker.h"
#include "tests/bench/redis.h"
#include "tests/bench/report.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define ASK_EVERY_SECONDS 0.0005
#define STEAL_COLUMN 7
#define MOST_BUSY_SECONDS 60 // of events; a longer stretch shows as a lower rate

enum stretch {
    QUIET,
    BUSY,
    OVER
};

struct load {
    struct server server;
    const struct stream *stream;
    double chunks_a_second;
    size_t midnight_chunk;
    atomic_size_t next_chunk;
    _Atomic double ends_at[OVER]; // infinite until then
    struct samples delays[OVER];  // in µs
};

struct stretch_figures {
    struct samples seconds, rate, median, p99, worst, stolen_ms;
};

// The time for which the host has kept this machine's processors from running.
static double stolen_ms(void)
{
    char line[256];
    FILE *file = fopen("/proc/stat", "re");
    REQUIRE(file && fgets(line, sizeof line, file));
    fclose(file);
    double ticks = 0;
    char *at = line + strlen("cpu");
    for (int column = 0; column <= STEAL_COLUMN; column++)
        ticks = strtod(at, &at);
    return ticks * 1e3 / (double)sysconf(_SC_CLK_TCK);
}

static void sleep_until(double seconds)
{
    struct timespec until = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static void *feed_steadily(void *context)
{
    struct load *load = context;
    double due = now_seconds();
    while (isinf(load->ends_at[BUSY]) && load->next_chunk < stream_chunk_count(load->stream)) {
        sleep_until(due += 1 / load->chunks_a_second);
        server_send(&load->server, load->stream, load->next_chunk, load->next_chunk + 1);
        load->next_chunk++;
    }
    return NULL;
}

// Questions are due at fixed times. One that waits behind a slow answer is charged for that wait,
// or a long stall would count only once. It is not charged for this thread's waking late.
static void *ask_steadily(void *context)
{
    struct load *load = context;
    struct asker asker = asker_open(&load->server, &load->stream->life.plan);
    double due = now_seconds();
    double backlog = 0;
    for (enum stretch stretch = QUIET; stretch != OVER;) {
        sleep_until(due += ASK_EVERY_SECONDS);
        struct answer answer = asker_ask(&asker);
        REQUIRE(answer.episodes > 0);
        double delay = backlog + answer.answered_at - answer.asked_at;
        backlog = fmax(0, delay - ASK_EVERY_SECONDS);
        samples_add(&load->delays[stretch], delay * 1e6);
        stretch += due >= load->ends_at[stretch];
    }
    asker_close(&asker);
    return NULL;
}

static void await_chunk(const struct load *load, size_t chunk)
{
    while (load->next_chunk < chunk)
        sleep_ms(1);
}

// The checkpoint follows the night, so that it has every mind to write.
static void keep_house(struct load *load)
{
    const char *address = load->server.daemon.tcp.text;
    if (server_is_redis(&load->server)) {
        redis_rewrite_log(address);
        return;
    }
    struct peer *peer = peer_connect(address);
    while (integer_at(call(peer, "stats", "{}"), "clock") < SIM_DAY)
        sleep_ms(10);
    call(peer, "stats", "{}"); // which waits for the sweep
    call(peer, "checkpoint", "{}");
    peer_close(peer);
}

static void run(struct load *load, double quiet_seconds, struct stretch_figures figures[OVER])
{
    struct server *server = &load->server;
    server_start(server);
    load->next_chunk =
        load->midnight_chunk - (size_t)ceil(quiet_seconds * load->chunks_a_second) - 1;
    server_send(server, load->stream, 0, load->next_chunk);
    server_sync(server);
    if (server->kind == HEARSAY)
        call(server->feed, "checkpoint", "{}"); // so that none falls in the quiet stretch
    server_await_idle(server);

    load->ends_at[QUIET] = INFINITY;
    load->ends_at[BUSY] = INFINITY;
    pthread_t feeder, asker;
    double times[] = {now_seconds(), 0, 0};
    double stolen[] = {stolen_ms(), 0, 0};
    size_t chunks[] = {load->next_chunk, 0, 0};
    REQUIRE(pthread_create(&feeder, NULL, feed_steadily, load) == 0);
    REQUIRE(pthread_create(&asker, NULL, ask_steadily, load) == 0);
    await_chunk(load, load->midnight_chunk - 1);
    load->ends_at[QUIET] = times[BUSY] = now_seconds();
    chunks[BUSY] = load->next_chunk;
    stolen[BUSY] = stolen_ms();
    await_chunk(load, load->midnight_chunk + 1);
    keep_house(load);
    load->ends_at[BUSY] = times[OVER] = now_seconds();
    chunks[OVER] = load->next_chunk;
    stolen[OVER] = stolen_ms();
    pthread_join(feeder, NULL);
    pthread_join(asker, NULL);

    for (int i = QUIET; i < OVER; i++) {
        double seconds = times[i + 1] - times[i];
        samples_add(&figures[i].seconds, seconds);
        samples_add(&figures[i].rate, (double)(chunks[i + 1] - chunks[i]) * CHUNK_EVENTS / seconds);
        samples_add(&figures[i].stolen_ms, stolen[i + 1] - stolen[i]);
        samples_add(&figures[i].p99, samples_quantile(&load->delays[i], 0.99));
        samples_add(&figures[i].worst, samples_quantile(&load->delays[i], 1));
        samples_add(&figures[i].median, samples_take_median(&load->delays[i]));
    }
    int64_t sent = (int64_t)load->next_chunk * CHUNK_EVENTS;
    server_require_events(server, sent < load->stream->events ? sent : load->stream->events);
    server_remove(server);
}

// Gives the p99.
static double report(const struct trial *trial, const char *what, struct stretch_figures *figures)
{
    double p99 = samples_take_median(&figures->p99);
    report_row(TABLE_TAIL, "%s | %s | %.1f | %s | %s | %s | %s | %.0f", trial->stream, what,
               samples_take_median(&figures->seconds), FIGURE(samples_take_median(&figures->rate)),
               FIGURE(samples_take_median(&figures->median)), FIGURE(p99),
               FIGURE(samples_take_median(&figures->worst)),
               samples_take_median(&figures->stolen_ms));
    return p99;
}

void measure_tail(const struct trial *trial)
{
    struct life_plan plan = trial->plan;
    plan.npcs *= LARGE_WORLD;
    int rate = plan.npcs / 2;
    struct stream stream;
    stream_open(&stream, &plan, true);
    stream_extend(&stream, 1);
    size_t midnight_chunk = stream_chunk_count(&stream);
    stream.max_events = stream.events + (int64_t)rate * MOST_BUSY_SECONDS;
    stream_extend(&stream, 2);
    struct stretch_figures figures[2][OVER] = {0};
    for (int i = 0; i < 2 * trial->runs; i++) {
        struct load load = {{i % 2 ? REDIS_EVERYSEC : HEARSAY},
                            &stream,
                            (double)rate / CHUNK_EVENTS,
                            midnight_chunk};
        run(&load, trial->quiet_seconds, figures[i % 2]);
    }
    stream_close(&stream);
    double quiet = report(trial, "Hearsay | Quiet", &figures[0][QUIET]);
    double busy = report(trial, "Hearsay | A midnight and a checkpoint", &figures[0][BUSY]);
    report(trial, "Redis | Quiet", &figures[1][QUIET]);
    double theirs = report(trial, "Redis | An AOF rewrite", &figures[1][BUSY]);
    struct path measure =
        path_of("`recall` p99 through a midnight and a checkpoint, %s events a second, %s NPCs",
                FIGURE(rate), FIGURE(plan.npcs));
    report_measure(trial, (struct measure){measure.text, " µs", busy, "Quiet", quiet});
    report_measure(trial,
                   (struct measure){"The same", " µs", busy, "Redis in an AOF rewrite", theirs});
}
