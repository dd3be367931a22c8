#include "server/service/figures.h"

#include <stdlib.h>
#include <unistd.h>

static double resident_bytes(void)
{
    char line[128];
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

static void add_world(struct figures *figures, const struct stored_world *stored)
{
    const struct world *world = stored->world;
    figures->worlds += world->exists;
    figures->damaged_worlds += stored->damage != NULL;
    figures->npcs += (double)world->listed_count;
    figures->episodes += (double)world->episode_count;
    figures->facets += (double)world->facet_count;
    figures->sightings += (double)world->sighting_count;
    figures->journal_bytes += (double)stored_world_journal_bytes(stored);
}

struct figures figures_of(const struct service *service)
{
    const struct metrics *metrics = &service->metrics;
    const struct store *store = service->store;
    int64_t now = metrics_now();
    int64_t oldest_write =
        metrics->sealed_since_ns ? metrics->sealed_since_ns : metrics->unsealed_since_ns;
    struct figures figures = {
        .uptime_seconds = seconds_of(now - metrics->started_ns),
        .events = (double)metrics->events,
        .connections = (double)metrics->connections,
        .world_bytes = (double)store->world_bytes,
        .world_limit_bytes = (double)service->caps.world_bytes,
        .resident_bytes = resident_bytes(),
        .journal_lag_bytes = (double)store_backlog(store),
        .journal_lag_seconds = oldest_write ? seconds_of(now - oldest_write) : 0,
        .checkpoint_age_seconds = seconds_of(now - metrics->checkpointed_ns),
        .loop_stalls = (double)metrics->stalls,
    };
    for (uint32_t i = 0; i < store->world_count; i++)
        add_world(&figures, store->worlds[i].stored);
    return figures;
}
