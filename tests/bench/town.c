#include "tests/bench/town.h"

#include "tests/bench/meter.h"
#include "tests/support/daemon.h"
#include "tests/support/peer.h"
#include "tests/support/rig.h"

#include <inttypes.h>

#define TOWN_FILE SOURCE_DIR "/../shared/data/town-week.jsonl.gz"

// Each as [method, arguments].
static json_t *read_rows(void)
{
    struct path unpacked = path_of("%s/town.jsonl", scratch_folder().text);
    pid_t gzip = process_start((const char *[]){"gzip", "-dc", TOWN_FILE, NULL}, unpacked.text);
    REQUIRE(process_stop(gzip, 0) == 0);
    FILE *file = fopen(unpacked.text, "r");
    REQUIRE(file);
    json_t *rows = keep(json_array());
    for (json_t *row; (row = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) {
        json_array_append_new(rows, json_pack("[Oo]", json_object_get(row, "method"), row));
        json_object_del(row, "method");
    }
    fclose(file);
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
static int64_t run(const json_t *rows, int64_t updates, double figures[MEASURE_COUNT])
{
    struct daemon daemon = {0};
    daemon_start(&daemon);
    struct peer *peer = peer_connect(daemon.tcp.text);
    for (size_t i = 0; i < json_array_size(rows); i++)
        peer_notify(peer, string_at(json_array_get(rows, i), "0"),
                    at(json_array_get(rows, i), "1"));
    struct meter meter = meter_start(daemon.pid);
    int64_t facets = integer_at(call(peer, "stats", "{}"), "facets");
    call(peer, "sync", "{}");
    meter_read(&meter, updates, figures);
    REQUIRE(json_array_size(peer->notifications) == 0);
    peer_close(peer);
    daemon_stop(&daemon);
    remove_tree(daemon.folder.text);
    return facets;
}

void measure_town(int runs, double xadd_ns)
{
    if (file_size(TOWN_FILE) < 0) {
        puts("\nBeliefs are not measured, because ../shared/data/town-week.jsonl.gz is missing.");
        return;
    }
    const json_t *rows = read_rows();
    int64_t updates = count_updates(rows);
    double figures[MAX_RUNS][MEASURE_COUNT];
    int64_t facets = 0;
    for (int i = 0; i < runs; i++)
        facets = run(rows, updates, figures[i]);
    double cpu = median_figure(figures, runs, CPU);
    printf("\nA town's week: %zu events, %" PRId64 " facet updates, median of %d runs\n",
           json_array_size(rows), updates, runs);
    printf("  An update takes %.0f ns of server CPU, which is %.2f of an XADD above.\n", cpu,
           cpu / xadd_ns);
    printf("  %" PRId64 " facets are held, in %.0f resident bytes each.\n", facets,
           median_figure(figures, runs, RESIDENT) / (double)facets);
    fflush(stdout);
}
