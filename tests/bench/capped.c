// Worlds that are larger than --max-memory. Each is run once, as its figures are hardly timings.
#include "tests/bench/report.h"
#include "tests/bench/web.h"

#define LEAST_CAP_MIB 4
#define IDLE_NPCS_A_SEND 10000
#define EVENTS_AN_IDLE_NPC 4

struct shard {
    int npcs, active, days;
    int cap_mib; // 0 for the default, which is most of the machine
};

struct digest {
    char text[64];
};

static void add_notification(struct peer *peer, const char *method, json_t *args)
{
    peer_notify(peer, method, args);
    json_decref(args);
}

// It has a name and looks, has done two things, and has seen one of the active.
static void add_idle_npc(struct peer *events, int number, int active)
{
    struct path id = path_of("npc:%d", number);
    add_notification(events, "entity",
                     json_pack("{s:s, s:o, s:s, s:{s:s, s:s}}", "id", id.text, "name",
                               json_sprintf("Villager:%d", number), "kind", "person", "attrs",
                               "hair", "brown", "eyes", "grey"));
    static const char *const tasks[] = {"Arrive", "Settle"};
    for (int i = 0; i < LENGTH_OF(tasks); i++)
        add_notification(events, "do",
                         json_pack("{s:s, s:s, s:o, s:f}", "actor", id.text, "task", tasks[i],
                                   "place", json_sprintf("house:%d", number / LIFE_HOUSEHOLD),
                                   "importance", 0.9));
    add_notification(events, "observe",
                     json_pack("{s:s, s:o, s:{s:s}, s:b}", "npc", id.text, "subject",
                               json_sprintf("npc:%d", number % active), "attrs", "cloak", "blue",
                               "sure", true));
}

// Gives how many events that took.
static int64_t settle_idle_npcs(const struct server *server, struct shard shard)
{
    struct peer *events = peer_in(NULL);
    for (int npc = shard.active; npc < shard.npcs;) {
        pack_truncate(&events->out, 0);
        for (int i = 0; i < IDLE_NPCS_A_SEND && npc < shard.npcs; i++)
            add_idle_npc(events, npc++, shard.active);
        server_pour(server, pack_bytes(&events->out));
    }
    peer_close(events);
    return (int64_t)(shard.npcs - shard.active) * EVENTS_AN_IDLE_NPC;
}

static int64_t live(const struct trial *trial, struct server *server, struct shard shard)
{
    struct life_plan plan = trial->plan;
    plan.npcs = shard.active;
    struct stream stream;
    stream_open(&stream, &plan, false);
    for (int day = 1; day <= shard.days; day++) {
        stream_clear(&stream);
        stream_extend(&stream, day);
        server_pour(server, stream_chunks(&stream, WIRE_MSGPACK, 0, SIZE_MAX));
    }
    server_end_day(server, &stream);
    stream_close(&stream);
    return stream.events;
}

// The digest is taken only if there is a place for it, and is compared with one that is there.
static void run(const struct trial *trial, struct shard shard, struct digest *digest)
{
    struct path cap = shard.cap_mib ? path_of("%dM", shard.cap_mib) : path_of("Default");
    struct server server = {HEARSAY,
                            DAEMON_WITH(WEB_FLAG, shard.cap_mib ? "--max-memory" : NULL, cap.text)};
    server_start(&server);
    double began = now_seconds();
    int64_t events = settle_idle_npcs(&server, shard);
    events += live(trial, &server, shard);
    double seconds = now_seconds() - began;
    double misses = web_count_misses(&server);
    const char *comparison = "-";
    if (digest) {
        const char *ours = digest_of(server.feed, "default");
        if (*digest->text)
            comparison = strcmp(ours, digest->text) == 0 ? "The same" : "Differs";
        snprintf(digest->text, sizeof digest->text, "%s", ours);
    }
    server_await_idle(&server);
    report_row(TABLE_CAPPED, "%s | %s | %s | %d | %s | %s | %s | %s | %.0f | %.2f | %s",
               trial->stream, FIGURE(shard.npcs), FIGURE(shard.active), shard.days, cap.text,
               FIGURE(events), FIGURE(server_count_refusals(&server)), FIGURE(seconds),
               (double)process_bytes(server.daemon.pid, "VmHWM") / 1e6, misses / (double)events,
               comparison);
    server_remove(&server);
}

static int cap_of(const struct trial *trial, int usual_mib)
{
    int mib = scaled(trial, usual_mib);
    return mib > LEAST_CAP_MIB ? mib : LEAST_CAP_MIB;
}

void measure_million(const struct trial *trial)
{
    run(trial,
        (struct shard){scaled(trial, 1000000), scaled(trial, 20000), 3 * trial->days,
                       cap_of(trial, 2048)},
        NULL);
}

void measure_capped(const struct trial *trial)
{
    int npcs = scaled(trial, 30000);
    struct digest digest = {0};
    run(trial, (struct shard){npcs, npcs, trial->days}, &digest);
    run(trial, (struct shard){npcs, npcs, trial->days, cap_of(trial, 64)}, &digest);
}
