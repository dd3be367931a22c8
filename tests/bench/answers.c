// How soon a server that has taken the stream answers: at rest, and after a restart.
#include "tests/bench/asker.h"
#include "tests/bench/redis.h"
#include "tests/bench/report.h"

#include <signal.h>

#define RESTART_EVENTS_AN_NPC 200

void measure_recall(const struct trial *trial)
{
    struct server servers[] = {{HEARSAY}, {REDIS_EVERYSEC}};
    struct samples medians[2] = {0};
    struct stream stream;
    stream_open(&stream, &trial->plan, true);
    stream_extend(&stream, trial->days);
    for (int i = 0; i < 2; i++) {
        server_start(&servers[i]);
        server_take(&servers[i], &stream);
        server_await_idle(&servers[i]);
    }
    for (int i = 0; i < 2 * trial->runs; i++)
        samples_add(&medians[i % 2],
                    asker_quantile(&servers[i % 2], &trial->plan, trial->plan.npcs / 2, 0.5));
    for (int i = 0; i < 2; i++) {
        server_require_events(&servers[i], stream.events);
        server_remove(&servers[i]);
    }
    report_target(trial, (struct target){"`recall` of 50 episodes, median", " µs",
                                         samples_take_median(&medians[0]), AT_MOST, 1.5,
                                         "Redis `XRANGE`", samples_take_median(&medians[1])});
    stream_close(&stream);
}

// In milliseconds.
static double time_restarts(const struct trial *trial, struct server *server, int signal,
                            int64_t events)
{
    struct samples times = {0};
    for (int run = 0; run < trial->runs; run++) {
        server_halt(server, signal);
        double began = now_seconds();
        server_start(server);
        struct asker asker = asker_open(server, &trial->plan);
        struct answer answer = asker_ask(&asker);
        REQUIRE(answer.episodes == ASKED_EPISODES);
        samples_add(&times, (answer.answered_at - began) * 1e3);
        asker_close(&asker);
    }
    server_require_events(server, events);
    return samples_take_median(&times);
}

void measure_restart(const struct trial *trial)
{
    struct stream stream;
    stream_open(&stream, &trial->plan, true);
    stream.max_events = (int64_t)trial->plan.npcs * RESTART_EVENTS_AN_NPC;
    for (int day = 1; stream.events < stream.max_events; day++)
        stream_extend(&stream, day);
    struct server redis = {REDIS_EVERYSEC}, hearsay = {HEARSAY};
    server_start(&redis);
    server_take(&redis, &stream);
    redis_rewrite_log(redis.daemon.tcp.text);
    double theirs = time_restarts(trial, &redis, SIGTERM, stream.events);
    server_remove(&redis);

    server_start(&hearsay);
    server_send(&hearsay, &stream, 0, SIZE_MAX);
    server_sync(&hearsay);
    server_await_idle(&hearsay);
    for (int killed = 1; killed >= 0; killed--) {
        double ours = time_restarts(trial, &hearsay, killed ? SIGKILL : SIGTERM, stream.events);
        struct path measure = path_of("Restart after a %s, %s events",
                                      killed ? "crash" : "clean stop", FIGURE(stream.events));
        report_target(trial, (struct target){measure.text, " ms", ours, AT_MOST, 1,
                                             "Redis, rewritten AOF", theirs});
    }
    server_remove(&hearsay);
    stream_close(&stream);
}
