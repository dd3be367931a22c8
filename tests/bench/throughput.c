// What it costs to take the stream in.
#include "tests/bench/redis.h"
#include "tests/bench/report.h"

#define SYNC_EVERY 1000
#define SCALE_DAYS 2

void cost_add_run(struct cost *cost, enum server_kind kind, const struct stream *stream)
{
    struct server server = {kind};
    server_start(&server);
    double events = (double)stream->events;
    double cpu = server_cpu_seconds(&server);
    double began = now_seconds();
    server_take(&server, stream);
    samples_add(&cost->rate, events / (now_seconds() - began));
    server_await_idle(&server);
    samples_add(&cost->cpu_ns, (server_cpu_seconds(&server) - cpu) * 1e9 / events);
    samples_add(&cost->resident_bytes, server_resident_growth(&server) / events);
    samples_add(&cost->file_bytes, server_file_bytes(&server) / events);
    server_require_events(&server, stream->events);
    server_remove(&server);
}

double cost_take_cpu(struct cost *cost)
{
    buffer_close(&cost->rate.values);
    buffer_close(&cost->resident_bytes.values);
    buffer_close(&cost->file_bytes.values);
    return samples_take_median(&cost->cpu_ns);
}

void measure_cpu(const struct trial *trial)
{
    struct stream stream;
    stream_open(&stream, &trial->plan, true);
    stream_extend(&stream, trial->days);
    struct cost costs[DECODE_ONLY + 1] = {0};
    for (int run = 0; run < trial->runs; run++) {
        for (enum server_kind kind = HEARSAY; kind <= DECODE_ONLY; kind++) {
            if (server_is_installed(kind))
                cost_add_run(&costs[kind], kind, &stream);
        }
    }
    double ours = samples_quantile(&costs[HEARSAY].cpu_ns, 0.5);
    double redis = samples_quantile(&costs[REDIS_EVERYSEC].cpu_ns, 0.5);
    struct path events = path_of("%s: %s events", trial->stream, FIGURE(stream.events));
    struct path measure = path_of("CPU an event, %s NPCs", FIGURE(trial->plan.npcs));
    for (enum server_kind kind = HEARSAY; kind <= DECODE_ONLY; kind++) {
        struct cost *cost = &costs[kind];
        if (samples_count(&cost->cpu_ns) == 0)
            continue;
        double cpu = samples_take_median(&cost->cpu_ns);
        report_row(TABLE_PEERS, "%s | %s | %s | %.2f | %s | %.0f | %.0f",
                   kind == HEARSAY ? events.text : "", server_name(kind), FIGURE(cpu), cpu / redis,
                   FIGURE(samples_take_median(&cost->rate)),
                   samples_take_median(&cost->resident_bytes),
                   samples_take_median(&cost->file_bytes));
        if (kind == REDIS_EVERYSEC || kind == VALKEY)
            report_measure(trial,
                           (struct measure){measure.text, " ns", ours,
                                            path_of("%s `everysec`", server_name(kind)).text, cpu});
    }
    stream_close(&stream);
}

// The sender waits for each sync before it goes on.
static double synced_rate(enum server_kind kind, const struct stream *stream, bool in_transactions)
{
    struct server server = {kind};
    server_start(&server);
    size_t batch = SYNC_EVERY / CHUNK_EVENTS;
    double began = now_seconds();
    for (size_t chunk = 0; chunk < stream_chunk_count(stream); chunk += batch) {
        if (in_transactions)
            redis_send(server.feed, "MULTI");
        server_send(&server, stream, chunk, chunk + batch);
        if (in_transactions)
            pack_command(&server.feed->out, "EXEC");
        server_sync(&server);
    }
    server_end_day(&server, stream);
    double rate = (double)stream->events / (now_seconds() - began);
    server_require_events(&server, stream->events);
    server_remove(&server);
    return rate;
}

// A pipeline makes Redis flush after every read, and a transaction once. It gets the better.
void measure_sync(const struct trial *trial)
{
    struct stream stream;
    stream_open(&stream, &trial->plan, true);
    stream_extend(&stream, 1);
    struct samples ours = {0}, theirs = {0};
    double piped = synced_rate(REDIS_ALWAYS, &stream, false);
    double batched = synced_rate(REDIS_ALWAYS, &stream, true);
    bool in_transactions = batched > piped;
    samples_add(&theirs, in_transactions ? batched : piped);
    for (int run = 0; run < trial->runs; run++) {
        samples_add(&ours, synced_rate(HEARSAY, &stream, false));
        if (run > 0)
            samples_add(&theirs, synced_rate(REDIS_ALWAYS, &stream, in_transactions));
    }
    report_measure(
        trial, (struct measure){"Events a second with a `sync` every 1,000", "",
                                samples_take_median(&ours),
                                in_transactions ? "Redis `always`, in `MULTI`" : "Redis `always`",
                                samples_take_median(&theirs)});
    stream_close(&stream);
}

void measure_scale(const struct trial *trial)
{
    struct life_plan plans[] = {trial->plan, trial->plan};
    plans[1].npcs *= LARGE_WORLD;
    struct stream streams[2];
    struct cost costs[2] = {0};
    for (int i = 0; i < 2; i++) {
        stream_open(&streams[i], &plans[i], false);
        stream_extend(&streams[i], SCALE_DAYS);
    }
    for (int i = 0; i < 2 * trial->runs; i++)
        cost_add_run(&costs[i % 2], HEARSAY, &streams[i % 2]);
    report_measure(trial,
                   (struct measure){path_of("CPU an event, %s NPCs", FIGURE(plans[1].npcs)).text,
                                    " ns", cost_take_cpu(&costs[1]),
                                    path_of("%s NPCs", FIGURE(plans[0].npcs)).text,
                                    cost_take_cpu(&costs[0])});
    for (int i = 0; i < 2; i++)
        stream_close(&streams[i]);
}
