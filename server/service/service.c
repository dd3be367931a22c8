#include "server/service/service.h"

#include "server/service/job.h"

#include <inttypes.h>

struct service *service_new(struct store *store, const struct access *access,
                            struct service_caps caps, uint64_t run_id)
{
    struct service *service = heap_zeroed(NULL, sizeof *service);
    service->store = store;
    service->access = *access;
    service->caps = caps;
    service->run_id = run_id;
    service->ledger_at_start = store->database.ledger;
    service->metrics.started_ns = service->metrics.checkpointed_ns = metrics_now();
    service->holdbacks.seed = service->subscriptions.seed = store->hash_seed;
    service->blank_world = world_new(store->default_rules, store->hash_seed);
    TAILQ_INIT(&service->jobs);
    findings_open(&service->backup.findings);
    pack_init(&service->unwanted_result);
    pack_init(&service->data);
    pack_init(&service->event);
    pack_init(&service->own_events);
    return service;
}

void service_free(struct service *service)
{
    service->store->cache.on_learned = NULL;
    world_free(service->blank_world);
    recent_copies_close(&service->recent_copies);
    findings_close(&service->backup.findings);
    pack_close(&service->unwanted_result);
    pack_close(&service->data);
    pack_close(&service->event);
    pack_close(&service->own_events);
    subscriptions_close(&service->subscriptions);
    buffer_close(&service->text);
    buffer_close(&service->arrays);
    heap_free(NULL, service);
}

struct service *service_new_scratch(void)
{
    return heap_zeroed(NULL, sizeof(struct service));
}

void service_free_scratch(struct service *scratch)
{
    buffer_close(&scratch->text);
    heap_free(NULL, scratch);
}

enum service_state service_state_of(const struct service *service)
{
    if (!service)
        return SERVICE_RECOVERING;
    if (service->stopping)
        return SERVICE_STOPPING;
    if (service->store->failing)
        return SERVICE_STORAGE_FAILED;
    return refusals_cause(service) == REFUSAL_NONE ? SERVICE_READY : SERVICE_OVERLOADED;
}

const char *service_state_name(enum service_state state)
{
    static const char *const names[] = {"recovering", "ready", "overloaded", "storage_failed",
                                        "stopping"};
    return names[state];
}

void session_open(struct service *service, struct session *session)
{
    *session = (struct session){.role = access_role_of(&service->access, text_of(""))};
    pack_init(&session->out);
    buffer_add(&session->world, text_of("default"));
    // Until it gives a name, a connection's `seq` counts for that connection alone.
    buffer_print(&session->client, "~%016" PRIx64 "-%" PRIu64, service->run_id,
                 ++service->session_count);
}

void session_close(struct service *service, struct session *session)
{
    jobs_cancel(service, session);
    subscriptions_end(&service->subscriptions, session, NULL);
    offload_release(session->preparation);
    event_queue_close(&session->events);
    pack_close(&session->out);
    buffer_close(&session->world);
    buffer_close(&session->client);
    buffer_close(&session->timelines);
}
