#include "server/service/refusals.h"

#include "server/service/log.h"
#include "server/service/service.h"

// Having all the worlds that are allowed is trouble only while somebody wants another. A client
// library asks again within two seconds.
#define NEW_WORLD_WANTED_NS ((int64_t)10 * 1000 * 1000 * 1000)
// So that a daemon at the very edge of a limit does not fill its log.
#define CALM_NS ((int64_t)500 * 1000 * 1000)

bool refusals_memory_is_full(const struct service *service)
{
    const struct store *store = service->store;
    size_t cap = service->caps.world_bytes;
    return store->world_bytes >= cap && store->eviction.fixed_bytes >= cap;
}

bool refusals_worlds_are_full(const struct service *service)
{
    return store_count_worlds(service->store, true) >= service->caps.worlds;
}

enum refusal_cause refusals_cause(const struct service *service)
{
    if (service->store->failing)
        return service->store->full ? REFUSAL_DISK_FULL : REFUSAL_DISK_FAILING;
    if (refusals_memory_is_full(service))
        return REFUSAL_MEMORY;
    int64_t refused_ns = service->refusals.new_world_ns;
    bool is_wanted = refused_ns > 0 && metrics_now() - refused_ns < NEW_WORLD_WANTED_NS;
    return is_wanted && refusals_worlds_are_full(service) ? REFUSAL_WORLDS : REFUSAL_NONE;
}

const char *refusals_cause_name(enum refusal_cause cause)
{
    static const char *const names[] = {"none", "disk_full", "disk_failing", "memory", "worlds"};
    return names[cause];
}

bool refusals_explain(const struct service *service, enum refusal_cause cause,
                      struct rpc_error *error)
{
    const char *failure = service->store->failure.message;
    switch (cause) {
    case REFUSAL_DISK_FULL:
        return rpc_fail(error, RPC_STORAGE_FAILED, NULL, "%s", failure);
    case REFUSAL_DISK_FAILING:
        return rpc_fail(error, RPC_STORAGE_FAILED, NULL,
                        "the daemon cannot write to its disk (%s), and keeps trying", failure);
    case REFUSAL_MEMORY:
        return rpc_fail(
            error, RPC_OVERLOADED, NULL,
            "even with every mind on disk, the worlds fill the %.1f MiB that "
            "--max-memory leaves them, and their own rules take %.1f; raise it, or `drop` some",
            (double)service->caps.world_bytes / (1 << 20),
            (double)service->store->rule_bytes / (1 << 20));
    default:
        return rpc_fail(error, RPC_OVERLOADED, "world",
                        "there are already %zu worlds, which is all that --max-worlds allows; "
                        "raise it, or `drop` one",
                        service->caps.worlds);
    }
}

void refusals_log_changes(struct service *service)
{
    struct refusals *refusals = &service->refusals;
    enum refusal_cause cause = refusals_cause(service);
    if (cause == REFUSAL_NONE && refusals->logged == REFUSAL_NONE)
        return;
    int64_t now = metrics_now();
    if (cause != refusals->logged) {
        if (refusals->logged != REFUSAL_NONE && now - refusals->logged_cause_seen_ns < CALM_NS)
            return;
        struct rpc_error error;
        if (cause == REFUSAL_NONE) {
            log_line(LOG_INFO, "writes are no longer being refused");
        } else {
            refusals_explain(service, cause, &error);
            log_line(LOG_ERROR, "writes are being refused: %s", error.message);
        }
    }
    refusals->logged = cause;
    refusals->logged_cause_seen_ns = now;
}
