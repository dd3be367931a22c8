// What beliefs cost: a week of Talk of the Town's observations and conversations.
#include "tests/bench/outside.h"
#include "tests/bench/report.h"
#include "tests/support/rig.h"

// Each as [method, arguments].
static json_t *calls_of(const json_t *lines)
{
    json_t *rows = keep(json_array());
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *row = json_array_get(lines, i);
        json_array_append_new(rows, json_pack("[OO]", json_object_get(row, "method"), row));
        json_object_del(row, "method");
    }
    return rows;
}

// An update is one value reaching one mind: noticed, heard or overheard. Whereabouts, the teller's
// own retelling and the nights' errors are charged for, but not counted.
static int64_t count_updates(const json_t *rows)
{
    struct rig rig;
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
    struct peer *peer = peer_in(&rig);
    size_t updates = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_t *result =
            require_result(peer_call(peer, string_at(row, "0"), at(row, "1")), __FILE__, __LINE__);
        updates += json_array_size(at(result, "noticed"));
        const json_t *said = at(result, "said");
        for (size_t j = 0; j < json_array_size(said); j++)
            updates += 1 + json_array_size(at(json_array_get(said, j), "overheard_by"));
    }
    peer_close(peer);
    rig_close(&rig);
    return (int64_t)updates;
}

// Returns how many facets are held at the end.
static int64_t run(const json_t *rows, struct samples *cpu_seconds, struct samples *resident)
{
    struct server server = {HEARSAY};
    server_start(&server);
    for (size_t i = 0; i < json_array_size(rows); i++)
        peer_notify(server.feed, string_at(json_array_get(rows, i), "0"),
                    at(json_array_get(rows, i), "1"));
    double cpu = server_cpu_seconds(&server);
    int64_t facets = integer_at(call(server.feed, "stats", "{}"), "facets");
    server_sync(&server);
    server_await_idle(&server);
    samples_add(cpu_seconds, server_cpu_seconds(&server) - cpu);
    samples_add(resident, server_resident_growth(&server));
    server_remove(&server);
    return facets;
}

// The trial's stream serves only to price an XADD.
void measure_beliefs(const struct trial *trial)
{
    const json_t *lines = outside_read("town-week.jsonl.gz");
    if (!lines)
        return;
    const json_t *rows = calls_of(lines);
    int64_t updates = count_updates(rows);
    struct stream stream;
    stream_open(&stream, &trial->plan, true);
    stream_extend(&stream, 1);
    struct samples cpu_seconds = {0}, resident = {0};
    struct cost xadd = {0};
    int64_t facets = 0;
    for (int i = 0; i < trial->runs; i++) {
        facets = run(rows, &cpu_seconds, &resident);
        cost_add_run(&xadd, REDIS_EVERYSEC, &stream);
    }
    double cpu_ns = samples_take_median(&cpu_seconds) * 1e9 / (double)updates;
    report_row(TABLE_BELIEFS, "%s | %s | %s | %.2f | %s | %.0f", FIGURE(json_array_size(rows)),
               FIGURE(updates), FIGURE(cpu_ns), cpu_ns / cost_take_cpu(&xadd), FIGURE(facets),
               samples_take_median(&resident) / (double)facets);
    stream_close(&stream);
}
