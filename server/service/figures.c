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
    figures->unpurged_erasures += (double)(stored->erasures_made - stored->erasures_purged);
    figures->npcs += (double)world->totals.listed;
    figures->resident_minds += world->whole_count;
    figures->cold_minds += (double)(world->totals.entities - world->whole_count);
    figures->episodes += (double)world->totals.episodes;
    figures->facets += (double)world->totals.facets;
    figures->sightings += (double)world->totals.sightings;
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
        .mind_hits = (double)store->cache.counts.hits,
        .mind_misses = (double)store->cache.counts.misses,
        .world_bytes = (double)store->world_bytes,
        .world_limit_bytes = (double)service->caps.world_bytes,
        .resident_bytes = resident_bytes(),
        .journal_lag_bytes = (double)store_backlog(store),
        .journal_lag_seconds = oldest_write ? seconds_of(now - oldest_write) : 0,
        .checkpoint_age_seconds = seconds_of(now - metrics->checkpointed_ns),
        .loop_stalls = (double)metrics->stalls,
    };
    for (uint32_t i = 0; i < store->worlds.count; i++)
        add_world(&figures, store->worlds.by_name[i].stored);
    return figures;
}
