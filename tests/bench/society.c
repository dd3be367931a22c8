// What a whole group thinks, hears and talks of.
#include "tests/bench/report.h"
#include "tests/bench/web.h"

#include <signal.h>

#define MOST_MEMBERS 65536 // the rule `limits.members`
#define PETTY_DEEDS 5
#define REPEATS 9

// The life's NPCs are all in the group "town".
static void start_town(struct server *server, const struct life_plan *plan, int days)
{
    struct stream stream;
    server_start(server);
    stream_open(&stream, plan, false);
    server_live_until(server, &stream, days);
    server_require_events(server, stream.events);
    stream_close(&stream);
    for (int npc = 0; npc < plan->npcs; npc++)
        notify(server->feed, "entity", "{'id': 'npc:%d', 'groups': 'town'}", npc);
    server_sync(server);
}

static void rob(struct server *server, int robber)
{
    call(server->feed, "do",
         "{'actor': 'npc:%d', 'task': 'Rob', 'importance': 0.9, 'valence': -1, 'key': 'rob:%d'}",
         robber, robber);
}

// Everybody has seen a few petty deeds of theirs, and has just been told of a grave one.
static void make_notorious(struct server *server, int villain, int npcs)
{
    for (int first = 0; first < npcs; first += LIFE_NEIGHBOURHOOD) {
        json_t *deed = parse("{'actor': 'npc:%d', 'valence': -0.3, 'witnesses': []}", villain);
        for (int npc = first; npc < first + LIFE_NEIGHBOURHOOD && npc < npcs; npc++)
            json_array_append_new(at(deed, "witnesses"), json_sprintf("npc:%d", npc));
        for (int i = 0; i < PETTY_DEEDS; i++) {
            json_object_set_new(deed, "task", json_sprintf("Offend:%d", i));
            peer_notify(server->feed, "do", deed);
        }
    }
    rob(server, villain);
    call(server->feed, "announce", "{'npc': 'npc:%d', 'group': 'town', 'episode': 'rob:%d'}",
         villain, villain);
}

static double time_poll(struct server *server, int villain, int npcs)
{
    double began = now_seconds();
    json_t *poll = call(server->feed, "opinions", "{'of': 'npc:%d', 'group': 'town'}", villain);
    double ms = (now_seconds() - began) * 1e3;
    REQUIRE(integer_at(poll, "total") == npcs - 1 && json_number_value(at(poll, "mean")) < 0);
    return ms;
}

static void measure_polls(const struct trial *trial)
{
    struct life_plan plan = mature_plan(trial);
    plan.npcs = plan.npcs < MOST_MEMBERS ? plan.npcs : MOST_MEMBERS;
    struct server server = {HEARSAY};
    start_town(&server, &plan, mature_days(trial));
    struct samples first = {0}, again = {0};
    for (int run = 0; run < trial->runs; run++) {
        make_notorious(&server, run, plan.npcs);
        samples_add(&first, time_poll(&server, run, plan.npcs));
        for (int i = 0; i < REPEATS; i++)
            samples_add(&again, time_poll(&server, run, plan.npcs));
    }
    server_sync(&server);
    server_remove(&server);
    struct path poll =
        path_of("`opinions` of %s resident day-%d minds", FIGURE(plan.npcs), mature_days(trial));
    report_measure(trial, (struct measure){path_of("%s, just after an `announce`", poll.text).text,
                                           " ms", samples_take_median(&first)});
    report_measure(trial, (struct measure){path_of("%s, again", poll.text).text, " ms",
                                           samples_take_median(&again)});
}

// In order, on a world that is one day old. One that is cold comes just after a restart, and so
// reads the list of members, which counts as a mind.
static const struct {
    const char *name, *method, *args;
    bool is_cold;
} chores[] = {
    {"`announce`", "announce", "{'npc': 'npc:0', 'group': 'town', 'episode': 'rob:0'}"},
    {"`mingle`", "mingle", "{'group': 'town'}"},
    {"`rumours`", "rumours", "{'group': 'town'}"},
    {"`forget` in every mind", "forget", "{'episode': 'rob:0'}"},
    {"`merge`", "merge", "{'id': 'npc:2', 'into': 'npc:3'}"},
    {"`announce` to cold minds", "announce",
     "{'npc': 'npc:1', 'group': 'town', 'episode': 'rob:1'}", true},
};

struct chore_costs {
    struct samples longest_ms, seconds, cpu_seconds, minds_read;
};

static void time_chores(const struct life_plan *plan, struct chore_costs *costs)
{
    struct server server = {HEARSAY, DAEMON_WITH("--log-level=debug", WEB_FLAG)};
    start_town(&server, plan, 1);
    rob(&server, 0), rob(&server, 1);
    for (int i = 0; i < LENGTH_OF(chores); i++) {
        if (chores[i].is_cold) {
            server_halt(&server, SIGTERM);
            server_start(&server);
            call(server.feed, "recall", "{'npc': 'npc:1'}"); // so that the speaker is not counted
        }
        server_await_idle(&server);
        double misses = web_count_misses(&server);
        int64_t log_offset = file_size(server.daemon.log.text);
        double cpu = server_cpu_seconds(&server);
        double began = now_seconds();
        call(server.feed, chores[i].method, "%s", chores[i].args);
        samples_add(&costs[i].seconds, now_seconds() - began);
        server_await_idle(&server);
        samples_add(&costs[i].cpu_seconds, server_cpu_seconds(&server) - cpu);
        samples_add(&costs[i].longest_ms, server_longest_turn_since(&server, log_offset));
        samples_add(&costs[i].minds_read, web_count_misses(&server) - misses);
    }
    server_remove(&server);
}

void measure_society(const struct trial *trial)
{
    measure_polls(trial);
    struct life_plan plan = trial->plan;
    plan.npcs = plan.npcs < MOST_MEMBERS ? plan.npcs : MOST_MEMBERS;
    struct chore_costs costs[LENGTH_OF(chores)] = {0};
    for (int run = 0; run < trial->runs; run++)
        time_chores(&plan, costs);
    for (int i = 0; i < LENGTH_OF(chores); i++)
        report_row(TABLE_GROUPS, "%s | %s | %s | %s | %s | %s | %s", chores[i].name, trial->stream,
                   FIGURE(plan.npcs), spell_turn(samples_take_median(&costs[i].longest_ms)).text,
                   FIGURE(samples_take_median(&costs[i].seconds)),
                   FIGURE(samples_take_median(&costs[i].cpu_seconds)),
                   FIGURE(samples_take_median(&costs[i].minds_read)));
}
