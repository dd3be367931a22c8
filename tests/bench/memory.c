// What minds cost in memory: the growth of the daemon's resident size, buffers and all.
#include "tests/bench/report.h"

#define YOUNG_DAYS 3
#define MATURE_DAYS 90

struct footprint {
    double resident_bytes, episodes;
};

static struct footprint grow_world(const struct trial *trial, const struct life_plan *plan,
                                   int days)
{
    struct samples resident = {0}, files = {0};
    const json_t *stats = NULL;
    double activities = 0;
    for (int run = 0; run < trial->runs; run++) {
        struct server server = {HEARSAY};
        struct stream stream;
        server_start(&server);
        stream_open(&stream, plan, false);
        server_live_until(&server, &stream, days);
        samples_add(&resident, server_resident_growth(&server));
        samples_add(&files, server_file_bytes(&server));
        stats = call(server.feed, "stats", "{}");
        activities = (double)stream.activities;
        server_require_events(&server, stream.events);
        server_remove(&server);
        stream_close(&stream);
    }
    double npcs = plan->npcs;
    struct footprint footprint = {samples_take_median(&resident),
                                  (double)integer_at(stats, "episodes")};
    report_row(
        TABLE_MEMORY, "%s | %s | %d | %.1f | %.0f | %.0f | %.1f | %.1f | %.1f", trial->stream,
        FIGURE(npcs), days, activities / npcs / days, footprint.episodes / npcs,
        (double)integer_at(stats, "facets") / npcs, footprint.resident_bytes / npcs / 1e3,
        (double)integer_at(stats, "bytes") / npcs / 1e3, samples_take_median(&files) / npcs / 1e3);
    return footprint;
}

void measure_memory(const struct trial *trial)
{
    struct footprint footprint = grow_world(trial, &trial->plan, YOUNG_DAYS);
    const char *measure = trial->plan.social ? "Resident bytes an episode at day 3, beliefs too"
                                             : "Resident bytes an episode at day 3";
    report_measure(trial,
                   (struct measure){measure, " B", footprint.resident_bytes / footprint.episodes});
}

struct life_plan mature_plan(const struct trial *trial)
{
    struct life_plan plan = trial->plan;
    plan.npcs /= SMALL_WORLD;
    plan.leisurely = true;
    return plan;
}

int mature_days(const struct trial *trial)
{
    return trial->year_days < MATURE_DAYS ? trial->year_days : MATURE_DAYS;
}

void measure_mature(const struct trial *trial)
{
    struct life_plan plan = mature_plan(trial);
    int days = mature_days(trial);
    struct footprint footprint = grow_world(trial, &plan, days);
    struct path measure = path_of("An NPC at day %d, with 25 activities a day", days);
    report_measure(
        trial, (struct measure){measure.text, " kB", footprint.resident_bytes / plan.npcs / 1e3});
}

void measure_named(const struct trial *trial)
{
    int npcs = trial->plan.npcs * LARGE_WORLD;
    struct samples resident = {0};
    for (int run = 0; run < trial->runs; run++) {
        struct server server = {HEARSAY};
        server_start(&server);
        for (int npc = 0; npc < npcs; npc++) {
            json_t *args = json_pack("{s:o, s:o}", "id", json_sprintf("npc:%d", npc), "name",
                                     json_sprintf("Villager:%d", npc));
            peer_notify(server.feed, "entity", args);
            json_decref(args);
        }
        server_sync(&server);
        server_await_idle(&server);
        samples_add(&resident, server_resident_growth(&server) / npcs);
        REQUIRE(integer_at(call(server.feed, "stats", "{}"), "npcs") == npcs);
        server_remove(&server);
    }
    struct trial named = *trial;
    named.stream = "`entity` alone";
    report_measure(&named, (struct measure){"An NPC that has only been named", " B",
                                            samples_take_median(&resident)});
}
