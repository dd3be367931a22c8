// Whether a world stops growing. Its last day is held against the middle of its year.
#include "tests/bench/asker.h"
#include "tests/bench/report.h"

#define READINGS 8

struct reading {
    struct samples resident_mb, files_mb, p99, cpu_ns;
    const json_t *stats;
};

static int day_of_reading(const struct trial *trial, int reading)
{
    return trial->year_days * (reading + 1) / READINGS;
}

static void run(const struct trial *trial, const struct life_plan *plan,
                struct reading readings[READINGS])
{
    struct server server = {HEARSAY};
    struct stream stream;
    server_start(&server);
    stream_open(&stream, plan, false);
    for (int i = 0; i < READINGS; i++) {
        double cpu = server_cpu_seconds(&server);
        int64_t events = stream.events;
        server_live_until(&server, &stream, day_of_reading(trial, i));
        struct reading *reading = &readings[i];
        samples_add(&reading->cpu_ns,
                    (server_cpu_seconds(&server) - cpu) * 1e9 / (double)(stream.events - events));
        samples_add(&reading->resident_mb, server_resident_growth(&server) / 1e6);
        samples_add(&reading->files_mb, server_file_bytes(&server) / 1e6);
        samples_add(&reading->p99, asker_quantile(&server, plan, 5 * plan->npcs, 0.99));
        reading->stats = call(server.feed, "stats", "{}");
    }
    server_require_events(&server, stream.events);
    server_remove(&server);
    stream_close(&stream);
}

void measure_year(const struct trial *trial)
{
    static const struct {
        const char *name, *unit;
    } levels[] = {{"Memory", " MB"}, {"File size", " MB"}, {"`recall` p99", " µs"}};
    struct life_plan plan = trial->plan;
    plan.npcs /= SMALL_WORLD;
    struct reading readings[READINGS] = {0};
    for (int i = 0; i < trial->runs; i++)
        run(trial, &plan, readings);
    double figures[READINGS][LENGTH_OF(levels)];
    for (int i = 0; i < READINGS; i++) {
        struct reading *reading = &readings[i];
        figures[i][0] = samples_take_median(&reading->resident_mb);
        figures[i][1] = samples_take_median(&reading->files_mb);
        figures[i][2] = samples_take_median(&reading->p99);
        report_row(
            TABLE_YEAR, "%s | %d | %.0f | %.0f | %.1f | %.1f | %s | %s", trial->stream,
            day_of_reading(trial, i), (double)integer_at(reading->stats, "episodes") / plan.npcs,
            (double)integer_at(reading->stats, "facets") / plan.npcs, figures[i][0], figures[i][1],
            FIGURE(figures[i][2]), FIGURE(samples_take_median(&reading->cpu_ns)));
    }
    int middle = READINGS / 2 - 1;
    for (int i = 0; i < LENGTH_OF(levels); i++) {
        struct path measure =
            path_of("%s at day %d, %s NPCs", levels[i].name, trial->year_days, FIGURE(plan.npcs));
        report_measure(trial,
                       (struct measure){measure.text, levels[i].unit, figures[READINGS - 1][i],
                                        path_of("Day %d", day_of_reading(trial, middle)).text,
                                        figures[middle][i]});
    }
}
