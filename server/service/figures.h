// The daemon-wide figures that `status` and /metrics both give.
#pragma once

#include "server/service/service.h"

// X(name, kind, meaning). A counter only rises, and Prometheus knows it as hearsay_NAME_total.
#define FIGURES(X)                                                                                 \
    X(uptime_seconds, GAUGE, "Time since the daemon became ready.")                                \
    X(events, COUNTER, "Writes that were applied.")                                                \
    X(connections, GAUGE, "Open connections, those of HTTP included.")                             \
    X(worlds, GAUGE, "Worlds that have had a write.")                                              \
    X(damaged_worlds, GAUGE, "Worlds that the start could not read, and that are not served.")     \
    X(unpurged_erasures, GAUGE, "Erasures whose ids the database's files may still hold.")         \
    X(npcs, GAUGE, "NPCs in all worlds.")                                                          \
    X(resident_minds, GAUGE, "Entities whose minds are in memory.")                                \
    X(cold_minds, GAUGE, "Entities whose minds are only on disk.")                                 \
    X(mind_hits, COUNTER, "Uses of a mind that was in memory.")                                    \
    X(mind_misses, COUNTER, "Uses of a mind that had to be read from the disk.")                   \
    X(episodes, GAUGE, "Episodes in all minds, a cold one's as of when it was last read.")         \
    X(facets, GAUGE, "Belief facets in all minds.")                                                \
    X(sightings, GAUGE, "Sightings in all minds.")                                                 \
    X(world_bytes, GAUGE, "Memory that the worlds take.")                                          \
    X(world_limit_bytes, GAUGE, "Their share of --max-memory, which minds leave to stay under.")   \
    X(resident_bytes, GAUGE, "Resident memory of the whole process.")                              \
    X(journal_bytes, GAUGE, "Journal that a restart would replay.")                                \
    X(journal_lag_bytes, GAUGE, "Changes that are waiting for the disk.")                          \
    X(journal_lag_seconds, GAUGE, "Age of the oldest write that is not on disk.")                  \
    X(checkpoint_age_seconds, GAUGE, "Time since all worlds were checkpointed, or the start.")     \
    X(loop_stalls, COUNTER, "Turns of the loop that took 50 ms or more.")

struct figures {
#define X(name, kind, meaning) double name;
    FIGURES(X)
#undef X
};

struct figures figures_of(const struct service *service);

static inline double seconds_of(int64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}
