// How soon a server answers, from memory and from its disk.
#include "tests/bench/asker.h"
#include "tests/bench/report.h"
#include "tests/bench/web.h"

#include <sys/socket.h>

#include <inttypes.h>
#include <signal.h>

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
    report_measure(trial, (struct measure){"`recall` of 50 episodes, median", " µs",
                                           samples_take_median(&medians[0]), "Redis `XRANGE`",
                                           samples_take_median(&medians[1])});
    stream_close(&stream);
}

// After which no mind is in memory.
static void restart(struct server *server)
{
    server_halt(server, SIGTERM);
    server_start(server);
    server_await_idle(server);
}

// Asks each NPC once, and gives the median in microseconds.
static double recall_everybody(const struct server *server, const struct life_plan *plan)
{
    struct asker asker = asker_open(server, plan);
    struct samples microseconds = {0};
    for (int npc = 0; npc < plan->npcs; npc++) {
        struct answer answer = asker_ask_about(&asker, npc);
        REQUIRE(answer.episodes == ASKED_EPISODES);
        samples_add(&microseconds, (answer.answered_at - answer.asked_at) * 1e6);
    }
    asker_close(&asker);
    return samples_take_median(&microseconds);
}

// Medians in microseconds.
struct talk_times {
    struct samples first, all;
};

// Each NPC's neighbour puts all the questions to it, and each starts with another one.
static void ask_everybody(const struct server *server, const struct life_plan *plan,
                          struct talk_times *medians)
{
    static const char *const questions[] = {"who robbed you?",
                                            "when did you last dine?",
                                            "where did you go yesterday?",
                                            "what do you think of me?",
                                            "any news?",
                                            "who are you?",
                                            "what did you do yesterday?",
                                            "what happened at the tavern last week?",
                                            "where is npc:1?",
                                            "do you remember me?"};
    const int count = sizeof questions / sizeof *questions;
    struct talk_times times = {0};
    for (int turn = 0; turn < plan->npcs * count; turn++) {
        int npc = turn / count;
        int64_t request =
            peer_request(server->feed, "ask",
                         parse("{'npc': 'npc:%d', 'listener': 'npc:%d', 'question': '%s'}", npc,
                               npc ^ 1, questions[(npc + turn) % count]));
        double began = now_seconds();
        // The daemon sends an answer whole. As for a `recall`, parsing it is not counted.
        REQUIRE(peer_flush(server->feed) &&
                recv(server->feed->socket, &(char){0}, 1, MSG_PEEK) == 1);
        double microseconds = (now_seconds() - began) * 1e6;
        json_t *answer = peer_await(server->feed, request);
        samples_add(&times.all, microseconds);
        if (turn % count == 0)
            samples_add(&times.first, microseconds);
        REQUIRE(json_string_length(at(answer, "text")) > 0);
    }
    samples_add(&medians->first, samples_take_median(&times.first));
    samples_add(&medians->all, samples_take_median(&times.all));
}

// Streams one deed of each NPC, and gives the events a second until all are on disk.
static double stir_everybody(struct server *server, const struct life_plan *plan, int64_t t)
{
    for (int npc = 0; npc < plan->npcs; npc++)
        notify(server->feed, "do", "{'actor': 'npc:%d', 'task': 'Stir', 't': %" PRId64 "}", npc, t);
    double began = now_seconds();
    server_sync(server);
    return plan->npcs / (now_seconds() - began);
}

// The figures of one measure, when every mind is cold and again straight afterwards.
struct cold_and_resident {
    struct samples cold, resident, misses;
};

static void report_cold(const struct trial *trial, const char *name, const char *unit,
                        struct cold_and_resident *figures)
{
    struct path measure =
        path_of("%s (%.0f%% of calls missed)", name, 100 * samples_take_median(&figures->misses));
    report_measure(trial, (struct measure){measure.text, unit, samples_take_median(&figures->cold),
                                           "Resident", samples_take_median(&figures->resident)});
}

void measure_cold(const struct trial *trial)
{
    struct life_plan plan = mature_plan(trial);
    struct server server = {HEARSAY, DAEMON_WITH(WEB_FLAG)};
    struct stream stream;
    server_start(&server);
    stream_open(&stream, &plan, false);
    server_live_until(&server, &stream, mature_days(trial));
    server_require_events(&server, stream.events);
    struct cold_and_resident recalls = {0}, events = {0};
    struct talk_times talks = {0};
    for (int run = 0; run < trial->runs; run++) {
        restart(&server);
        double misses = web_count_misses(&server);
        samples_add(&recalls.cold, recall_everybody(&server, &plan));
        samples_add(&recalls.misses, (web_count_misses(&server) - misses) / plan.npcs);
        samples_add(&recalls.resident, recall_everybody(&server, &plan));
        ask_everybody(&server, &plan, &talks);

        restart(&server);
        misses = web_count_misses(&server);
        samples_add(&events.cold, stir_everybody(&server, &plan, stream.life.t));
        samples_add(&events.misses, (web_count_misses(&server) - misses) / plan.npcs);
        samples_add(&events.resident, stir_everybody(&server, &plan, stream.life.t));
    }
    report_cold(trial, path_of("`recall` of a cold day-%d mind, median", mature_days(trial)).text,
                " µs", &recalls);
    report_cold(trial, path_of("Events a second on cold day-%d minds", mature_days(trial)).text, "",
                &events);
    report_measure(trial,
                   (struct measure){
                       path_of("`ask` of a resident day-%d mind, median", mature_days(trial)).text,
                       " µs", samples_take_median(&talks.all), "A player's first question",
                       samples_take_median(&talks.first)});
    server_remove(&server);
    stream_close(&stream);
}
