// The longest turn of the daemon's loop during work on a whole world, in two sizes of world.
#include "tests/bench/report.h"

// In order, on a world that is one day old.
static const struct {
    const char *name, *method, *args;
    int others; // so many more go ahead of it, each for another NPC
} chores[] = {
    {"`save`", "save", "{'name': 'bench'}"},
    {"`npcs`, 10,000 by a search", "npcs", "{'match': '1', 'limit': 10000}"},
    {"`trace` of a belief", "trace", "{'subject': 'npc:1', 'attr': 'hair'}"},
    {"`ask` by a display name", "ask", "{'question': 'what did Villager:1 do yesterday?'}"},
    {"`digest`", "digest", "{}"},
    {"`erase`", "erase", "{'id': 'npc:2'}"},
    {"256 `erase`s at once", "erase", "{'id': 'npc:3'}", 255},
    {"`load`", "load", "{'name': 'bench'}"},
    {"A year's `advance`", "advance", "{'t': 31622400}"},
};

struct pauses {
    struct samples longest_ms[LENGTH_OF(chores)], seconds[LENGTH_OF(chores)];
};

static void run(const struct life_plan *plan, struct pauses *pauses)
{
    struct server server = {HEARSAY, DAEMON_WITH("--log-level=debug")};
    struct stream stream;
    server_start(&server);
    stream_open(&stream, plan, false);
    server_live_until(&server, &stream, 1);
    server_require_events(&server, stream.events);
    stream_close(&stream);
    call(server.feed, "entity", "{'id': 'npc:1', 'name': 'Villager:1'}");

    for (int i = 0; i < LENGTH_OF(chores); i++) {
        int64_t log_offset = file_size(server.daemon.log.text);
        double began = now_seconds();
        for (int npc = 0; npc < chores[i].others; npc++)
            notify(server.feed, chores[i].method, "{'id': 'npc:%d'}", plan->npcs - 1 - npc);
        call(server.feed, chores[i].method, "%s", chores[i].args);
        call(server.feed, "stats", "{}"); // which waits for any nights
        samples_add(&pauses->seconds[i], now_seconds() - began);
        server_await_idle(&server);
        samples_add(&pauses->longest_ms[i], server_longest_turn_since(&server, log_offset));
    }
    server_remove(&server);
}

void measure_turns(const struct trial *trial)
{
    struct life_plan larger = trial->plan;
    larger.npcs *= LARGE_WORLD;
    struct pauses small = {0}, large = {0};
    for (int i = 0; i < trial->runs; i++) {
        run(&trial->plan, &small);
        run(&larger, &large);
    }
    for (int i = 0; i < LENGTH_OF(chores); i++) {
        double before = samples_take_median(&small.longest_ms[i]);
        double after = samples_take_median(&large.longest_ms[i]);
        report_row(TABLE_TURNS, "%s | %s | %s | %s | %.1f | %s, %s", chores[i].name, trial->stream,
                   spell_turn(before).text, spell_turn(after).text, after / before,
                   FIGURE(samples_take_median(&small.seconds[i])),
                   FIGURE(samples_take_median(&large.seconds[i])));
    }
}
